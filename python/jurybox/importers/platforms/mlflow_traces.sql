with traces as (
    select
        n,
        r['info'] as info,
        field(info, '$.trace_id') as subject,
        field(info, '$.trace_metadata."mlflow.trace.session"') as conversation,
        [span for span in entries(r['data'], '$.spans') if field(span, '$.parent_span_id') is null][1] as root,
        -- The previews are cut short.
        unquoted(coalesce(field(root, '$.attributes."mlflow.spanInputs"'), field(info, '$.request_preview'))) as input,
        unquoted(coalesce(field(root, '$.attributes."mlflow.spanOutputs"'), field(info, '$.response_preview'))) as output
    from records
),

assessments as (
    select
        n,
        subject,
        unnest(entries(info, '$.assessments')) as a
    from traces
)

select n, subject, 'item' as kind, conversation, input, output from traces
union all by name
select
    n,
    subject,
    field(a, '$.assessment_id') as id,
    nullif(concat_ws('/', field(a, '$.span_id'), field(a, '$.metadata.chunk_index')), '') as part,
    field(a, '$.assessment_name') as name,
    field(a, '$.overrides') as overrides,
    mlflow_kind(field(a, '$.source.source_type'), field(a, '$.source.source_id'), overrides) as kind,
    mlflow_who(field(a, '$.source.source_type'), field(a, '$.source.source_id'), name, field(a, '$.feedback.error')) as who,
    if(
        field(a, '$.feedback.error') is null, coalesce(field(a, '$.feedback.value'), field(a, '$.expectation.value')), null
    ) as label,
    coalesce(field(a, '$.rationale'), field(a, '$.feedback.error.error_message')) as reasoning,
    field(a, '$.last_update_time') as time,
    mlflow_left_out(
        kind, field(a, '$.valid')::boolean, field(a, '$.issue') is not null, field(a, '$.expectation') is not null
    ) as left_out
from assessments
