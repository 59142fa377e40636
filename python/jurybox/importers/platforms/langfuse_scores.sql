select
    n,
    r['id'] as id,
    -- From version 3, the API names what was scored under `subject`.
    coalesce(
        r['traceid'], field(r['subject'], '$.traceId'), field(r['subject'], '$.id'), r['sessionid'], r['datasetrunid']
    ) as subject,
    coalesce(
        r['observationid'], if(field(r['subject'], '$.kind') = 'observation', field(r['subject'], '$.id'), null)
    ) as part,
    r['name'] as name,
    case upper(r['source']) when 'ANNOTATION' then 'human' when 'EVAL' then 'judge' when 'API' then 'judge' end as kind,
    if(
        kind = 'human',
        r['authoruserid'],
        concat_ws(' ', lower(r['source']), coalesce(r['evaluatorid'], field(r['metadata'], '$.job_configuration_id')))
    ) as who,
    named_model(r['metadata']) as model,
    -- Where there is a string value, `value` is only its index.
    case upper(r['datatype'])
        when 'NUMERIC' then r['value']
        when 'BOOLEAN' then try_cast(regexp_replace(coalesce(r['stringvalue'], r['value']), '[.,]0+$', '') as boolean)::varchar
        else if(r['subject'] is null, r['stringvalue'], r['value'])
    end as label,
    r['comment'] as reasoning,
    coalesce(r['updatedat'], r['timestamp']) as time,
    case
        when upper(r['datatype']) in ('TEXT', 'CORRECTION') then 'free text'
        when subject = r['datasetrunid'] or field(r['subject'], '$.kind') = 'experiment' then 'scores of a whole run'
    end as left_out,
    coalesce(r['sessionid'], field(r['trace'], '$.sessionId')) as conversation
from records
