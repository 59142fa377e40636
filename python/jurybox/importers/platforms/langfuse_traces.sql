-- Traces or observations. The root observation stands for its trace.
select
    n,
    'item' as kind,
    coalesce(r['traceid'], r['id']) as subject,
    if(r['parentobservationid'] is null, null, r['id']) as part,
    r['sessionid'] as conversation,
    unquoted(r['input']) as input,
    unquoted(r['output']) as output
from records
