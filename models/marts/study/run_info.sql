with judgment_counts as (
    select
        sum(n_calls)::bigint as n_judgments,
        (select count(*) from {{ ref('jurybox', 'stg_answers') }} where is_failed)
        - (select count(*) from {{ ref('jurybox', 'stg_duplicates') }} where is_extra and is_failed) as n_failed,
        count(distinct judge) as n_judges,
        count(distinct condition) as n_conditions
    from {{ all_calls() }}
),

item_counts as (
    select
        count(*) as n_items,
        count(*) filter (is_scored) as n_scored_items,
        count(distinct cluster_id) filter (is_scored) as n_clusters,
        -- Read off the data, so that real files copied over the seeds are not called simulated.
        bool_and(starts_with(item_id, 'simulated_')) as is_simulated
    from {{ ref('jurybox', 'stg_items') }}
)

select
    jurybox_version,
    format_version,
    kind,
    judgment_counts.*,
    item_counts.*,
    has_labels,
    has_labels and len(scale) = 0 and range_low is null as is_scale_inferred,
    is_ordered,
    settings.ties,
    settings.quorum,
    target_accuracy,
    min_effect,
    confidence_level,
    power,
    n_resamples,
    random_seed,
    study_json,
    (select json_group_object(source_file, source_sha256)::varchar from {{ ref('jurybox', 'stg_inputs') }})
        as input_hashes,
    tolerance,
    name,
    '{{ invocation_id }}' as run_id,
    strftime(make_timestamp(epoch_us(now())), '%Y-%m-%d %H:%M:%S')::timestamp as built_at,
    -- The run's last hook clears this, once it has seen every mart built.
    true as is_stale
from {{ ref('jurybox', 'settings') }} as settings
cross join {{ ref('jurybox', 'voting_rules') }}
cross join judgment_counts
cross join item_counts
