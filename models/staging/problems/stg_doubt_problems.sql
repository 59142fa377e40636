-- What makes the figures doubtful even though they can be worked out.
with judges as (
    select judge, count(*) as n_answers, count(*) filter (is_failed) as n_failed
    from {{ ref('jurybox', 'stg_answers') }}
    -- In filing a blank vote only says that no neighbour was found.
    where (select kind = 'judges' from {{ ref('jurybox', 'settings') }})
    group by all
),

failing as (
    select *, sum(n_failed) over () / sum(n_answers) over () as overall_rate
    from judges
    qualify
        n_failed > 0
        and (overall_rate >= 0.1 or (5 * n_failed >= n_answers and 4 * n_answers >= max(n_answers) over ()))
),

labels as (
    select min(recoded_text) as label, sum(n_answers) as n_answers, sum(n_golds) as n_golds
    from {{ ref('jurybox', 'stg_labels') }}
    where label_position is not null and (select kind = 'judges' from {{ ref('jurybox', 'settings') }})
    group by label_form
)

select
    if(overall_rate = 1, 'all_failed', 'many_failed') as rule,
    format('{}: {:,} of {:,}', judge, n_failed, n_answers) as example
from failing
union all
select 'unanswered_gold', label
from labels
qualify
    n_answers = 0 and n_golds > 0
    -- Among many labels, a rare one goes unanswered by chance.
    and (count(*) filter (n_golds > 0) over () <= 12 or 20 * n_golds >= sum(n_golds) over ())
    and not exists (from failing where overall_rate = 1)
union all
select 'guessed_scale', reason
from {{ ref('jurybox', 'stg_inferred_scale') }}
where is_guess or (is_order_a_guess and (select ordered is null from {{ ref('jurybox', 'settings') }}))
union all
select 'missing_mark', unnest(list_filter(map_keys(recode), lambda text: recode[text] = ''))
from {{ ref('jurybox', 'stg_inferred_scale') }}
where drops_gold
union all
select 'inferred_recode', entry.key || ' as ' || coalesce(nullif(entry.value, ''), 'missing')
from (select unnest(map_entries(recode)) as entry from {{ ref('jurybox', 'stg_inferred_scale') }})
union all
select 'confidence_out_of_100', null
from {{ ref('jurybox', 'stg_confidence_unit') }}
where confidence_unit = 100
