-- Only the judges that were asked again have their first calls read.
with calls as (
    select
        *,
        coalesce(label_position, number, means_correct::integer) as answer
    from {{ all_calls() }}
    semi join {{ ref('jurybox', 'stg_later_calls') }} using (condition, judge, item_key)
),

answers as (
    select
        *,
        count(*) over (partition by condition, judge, item_key, answer) as n_alike,
        lead(answer is not null) over (partition by condition, judge, item_key order by call_position) as is_next_valid
    from calls
)

select
    condition,
    judge,
    item_key,
    cluster_key,
    count(*) as n_calls,
    count(answer) as n_valid,
    count(is_next_valid) filter (answer is null) as n_retried,
    count(*) filter (answer is null and is_next_valid) as n_mended,
    1 - sum(n_alike - 1) filter (answer is not null) / nullif(n_valid * (n_valid - 1), 0) as flip_rate,
    -- Rounded, since the order in which threads add must not show.
    round(var_samp(number), 12) as score_variance,
    list(struct_pack(label_position, number, means_correct) order by call_position) as calls
from answers
group by condition, judge, item_key, cluster_key
