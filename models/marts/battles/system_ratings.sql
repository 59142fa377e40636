with counts as (
    select system_key, count(*) as n_battles, count(gold) as n_labelled, count(length_gap) > 0 as has_lengths
    from (select unnest([key_a, key_b]) as system_key, gold, length_gap from {{ ref('jurybox', 'battle_items') }})
    group by system_key
),

systems as (
    select
        *,
        bool_or(corrected is not null) over () as has_corrected,
        coalesce(max(n_labelled) over (), 0) > 0 as has_labels,
        if(has_corrected, corrected, judged) as standing
    from ({{ named_systems() }})
    left join counts using (system_key)
    left join {{ ref('jurybox', 'rating_estimates') }} using (system_key)
)

select
    system,
    coalesce(n_battles, 0) as n_battles,
    coalesce(n_labelled, 0) as n_labelled,
    {{ estimate('systems.judged.rating', 'judged') }},
    {{ estimate('systems.gold_only', 'gold_only') }},
    {{ estimate('corrected.rating', 'rating') }},
    if(corrected is null, null, rank() over (order by round(corrected.rating.value, 4) desc nulls last)) as rank,
    corrected.rank_low,
    corrected.rank_high,
    if(systems.judged is null, null, rank() over (order by round(systems.judged.rating.value, 4) desc nulls last))
        as judged_rank,
    systems.judged.rank_low as judged_rank_low,
    systems.judged.rank_high as judged_rank_high,
    {{ estimate('at_equal_length', 'length_controlled') }},
    systems.n_labelled * (
        (systems.gold_only.high - systems.gold_only.low) / (corrected.rating.high - corrected.rating.low)
    ) ** 2 as effective_labels,
    case
        when systems.n_battles is null then 'It met only itself, which says nothing of its strength.'
        when leads is null then 'No rating: a study may have up to 500 contestants.'
        when standing is null and systems.judged is null
            then 'No rating: no chain of battles with a valid answer joins it to the rated systems.'
        when standing is null
            then 'No corrected rating: it takes 10 labelled battles, from 5 clusters, that join it to the others.'
        else {{ notes({
            'not has_labels': 'No battle has a label, so there is only the judges’ opinion.',
            'has_labels and not has_corrected':
                'No corrected rating: it takes 10 labelled battles for each system, from 5 clusters, and some of every kind.',
            'standing.is_unbounded':
                'It took or lost every point against some of the rest, so the size of that gap is not known.',
            'has_lengths and at_equal_length is null':
                'No rating at equal length: too few lengths, or they cannot be told apart from the systems.'
        }) }}
    end as note,
    standing.is_unbounded
from systems
order by rank, judged_rank, system_key
