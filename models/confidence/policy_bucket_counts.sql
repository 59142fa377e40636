with verdicts as (
    from {{ ref('jurybox', 'scored_verdicts') }}
    semi join (from {{ ref('jurybox', 'scored_deciders') }} where policy is not null) using (scored_key)
)

{{ bucket_sums('verdicts', 'scored_key') }}
