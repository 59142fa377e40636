select
    n,
    r['assessmentid'] as id,
    r['traceid'] as subject,
    nullif(concat_ws('/', r['spanid'], field(r['assessmentmetadata'], '$.chunk_index')), '') as part,
    r['name'] as name,
    r['overrides'] as overrides,
    mlflow_kind(r['sourcetype'], r['sourceid'], overrides) as kind,
    mlflow_who(r['sourcetype'], r['sourceid'], name, unquoted(r['error'])) as who,
    if(unquoted(r['error']) is null, unquoted(r['value']), null) as label,
    coalesce(r['rationale'], field(r['error'], '$.error_message')) as reasoning,
    coalesce(r['lastupdatedtimestamp'], r['createdtimestamp']) as time,
    mlflow_left_out(
        kind,
        regexp_replace(r['valid'], '[.,]0+$', '')::boolean,
        lower(r['assessmenttype']) = 'issue',
        lower(r['assessmenttype']) = 'expectation'
    ) as left_out,
    field(r['assessmentmetadata'], '$."mlflow.trace.session"') as conversation
from records
