with cases as (
    select
        n,
        r['name'] as alias,
        coalesce(
            r['input'],
            array_to_string(
                [concat(field(turn, '$.role'), ': ', field(turn, '$.content')) for turn in entries(r['turns'], '$')],
                chr(10)
            ),
            ''
        ) as input,
        r['actualoutput'] as output,
        nullif(concat_ws(chr(10), r['expectedoutput'], r['context'], r['retrievalcontext']), '') as context,
        -- A case without a name of its own is called after its place in the run, or after its test.
        count(*) over (partition by r['name']) = 1 and not regexp_matches(r['name'], 'test_case_\d+$') as is_named,
        unnest(entries(r['metricsdata'], '$')) as metric
    from records
),

metrics as (
    select
        *,
        field(metric, '$.name') as full_name,
        regexp_replace(full_name, ' \[(Conversational ?)?(GEval|DAG)\]$', '') as short_name
    from cases
)

select
    n,
    if(is_named, alias, 'case-' || md5(input)[:12]) as subject,
    -- Another run may have graded another output under the same name.
    md5(concat_ws(chr(10), input, output, context))[:8] as part,
    alias,
    input,
    output,
    -- The kind of metric stays in its name only where it tells two apart.
    if(count(distinct full_name) over (partition by short_name) > 1, full_name, short_name) as name,
    'judge' as kind,
    field(metric, '$.evaluationModel') as who,
    -- A metric that raised an error is marked unsuccessful, which is no verdict.
    if(field(metric, '$.error') is null, field(metric, '$.score'), null) as score,
    case when score is not null then map { true: 'pass', false: 'fail' }[field(metric, '$.success')::boolean] end as label,
    coalesce(field(metric, '$.error'), field(metric, '$.reason')) as reasoning
from metrics
