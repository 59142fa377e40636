select
    n,
    r['id'] as id,
    coalesce(r['spanid'], r['contextspanid']) as subject,
    coalesce(r['annotationname'], r['name']) as name,
    case upper(r['annotatorkind']) when 'HUMAN' then 'human' when 'LLM' then 'judge' when 'CODE' then 'judge' end as kind,
    coalesce(
        -- Identifiers that never repeat number the annotations, and name nobody.
        if(
            count(distinct r['identifier']) over peers = count(*) over peers and count(distinct r['spanid']) over peers > 5,
            null,
            r['identifier']
        ),
        if(kind = 'human', r['userid'], lower(r['annotatorkind']))
    ) as who,
    named_model(r['metadata']) as model,
    coalesce(r['resultlabel'], r['label'], field(r['result'], '$.label')) as label,
    coalesce(r['resultscore'], r['score'], field(r['result'], '$.score')) as score,
    coalesce(r['resultexplanation'], r['explanation'], field(r['result'], '$.explanation')) as reasoning,
    coalesce(r['updatedat'], r['createdat']) as time
from records
window peers as (partition by r['annotationname'], r['name'], r['annotatorkind'])
