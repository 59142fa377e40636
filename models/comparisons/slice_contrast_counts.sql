-- Effects multiply with slice values, so a slice of over 50 values is left out.
with slices as (
    select slice_key, unseen_weight
    from {{ ref('jurybox', 'slices') }}
    where slice <> 'all'
    qualify count(*) over (partition by slice) <= 50
),

-- For the same reason deciders come in, the jury and then the busiest, only up to 5,000 tests.
deciders as (
    select decider
    from {{ ref('jurybox', 'contrast_counts') }}
    where n_items > 0
    group by decider
    qualify
        sum(count(*)) over (order by decider <> 'jury', max(n_items) desc, decider asc) - count(*)
        <= 5000 / (select greatest(count(*), 1) from slices)
),

terms as (
    select *
    from {{ ref('jurybox', 'contrast_deciders') }}
    semi join deciders using (decider)
),

sliced_outcomes as (
    select *
    from {{ ref('jurybox', 'outcomes') }}
    semi join (from {{ ref('jurybox', 'folds') }} where is_sampled) using (item_key)
    inner join {{ ref('jurybox', 'slice_items') }} using (item_key)
    inner join slices using (slice_key)
),

counts as (
    {{ contrast_kinds('terms', 'sliced_outcomes', ['slice_key', 'unseen_weight'], 'unseen_weight') }}
)

select
    contrasts.* exclude (n_items, n_clusters, n_in_largest_cluster, weight_total, heaviest, kinds, has_missing_cell),
    counts.* exclude (contrast_key, first_key, unseen_weight)
from counts
inner join {{ ref('jurybox', 'contrast_counts') }} as contrasts using (contrast_key, first_key)
