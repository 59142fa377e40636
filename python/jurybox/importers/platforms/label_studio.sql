with answers as (
    select n, r['id'] as task, r['data'] as data, 'human' as kind, unnest(entries(r['annotations'], '$')) as a
    from records
    union all
    select n, r['id'], r['data'], 'judge', unnest(entries(r['predictions'], '$'))
    from records
),

results as (
    select
        *,
        entries(a, '$.result') as results,
        -- An answer with no result still gets a row.
        unnest(if(len(results) > 0, results, [null])) as result
    from answers
)

select
    n,
    -- A bare number could be another export's id by chance.
    'task-' || coalesce(task, md5(data)[:12]) as subject,
    -- Two installations number their tasks alike.
    md5(data)[:8] as part,
    data,
    array_to_string(
        [pair[1] || ': ' || pair[2] for pair in list_zip(json_keys(data), json_extract_string(data, '$.*'))], chr(10)
    ) as input,
    kind,
    field(a, '$.id') as id,
    field(result, '$.from_name') as name,
    if(
        kind = 'human',
        'person ' || coalesce(field(a, '$.completed_by.id'), field(a, '$.completed_by')),
        coalesce(field(a, '$.model_version'), 'model')
    ) as who,
    coalesce(
        nullif(array_to_string(list_sort(result ->> '$.value.choices[*]'), '; '), ''),
        nullif(array_to_string(result ->> '$.value.taxonomy[*][*]', '/'), ''),
        field(result, '$.value.rating'),
        field(result, '$.value.number'),
        field(result, '$.value.selected')
    ) as label,
    [field(one, '$.value.text[0]') for one in results if field(one, '$.type') = 'textarea'][1] as reasoning,
    coalesce(field(a, '$.updated_at'), field(a, '$.created_at')) as time,
    field(a, '$.ground_truth')::boolean as is_final,
    case
        when json_type(a) <> 'OBJECT' then if(kind = 'human', 'annotations', 'predictions') || ' given only as ids'
        when field(a, '$.was_cancelled')::boolean then 'skipped tasks'
        when field(a, '$.last_action') = 'rejected' then 'annotations that a reviewer rejected'
        when field(result, '$.type') not in ('choices', 'taxonomy', 'rating', 'number', 'pairwise')
            or coalesce(field(result, '$.value.start'), field(result, '$.value.x')) is not null
            then 'free text and regions'
    end as left_out
from results
