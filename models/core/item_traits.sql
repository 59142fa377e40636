-- The yes-or-no traits in which labelled items may differ from the rest, with the items that have each.
-- A trait's source is the `item` itself, a judge's `answer`, or a `gap` where a value is missing.
{% set covers_nearly_all -%}
    count(*) filter (is_scored) >= 0.9 * (select count(*) from items as known where known.is_scored)
    and count(*) filter (not is_scored) >= 0.9 * (select count(*) from items as rest where not rest.is_scored)
{%- endset %}

with items as (
    select item_id, item_key, is_scored, signal
    from {{ ref('jurybox', 'stg_items') }}
    where {{ applies('judges') }}
    qualify bool_or(is_scored) over () and not bool_and(is_scored) over ()
),

-- A judge that was run mainly on the labelled items would tell them apart by having answered at all.
witnesses as (
    select
        condition,
        judge,
        if(count(distinct judge) over () > 1, judge, 'the judge')
        || if(count(distinct condition) over () > 1, ' under ' || condition, '') as witness
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join items using (item_key)
    group by condition, judge
    having {{ covers_nearly_all }}
    order by count(*) desc, condition asc, judge asc
    limit 12
),

-- Where judges or prompts split the items, none is a witness, so an item's first answer stands in for one, and so on.
turns as (
    select
        condition,
        judge,
        item_key,
        is_scored,
        row_number() over (partition by item_key order by judge, condition) as turn,
        count(*) over (partition by item_key) as n_turns
    from (
        select condition, judge, item_key, is_scored
        from {{ ref('jurybox', 'stg_judgments') }}
        inner join (from items where not exists (from witnesses)) using (item_key)
        qualify not bool_and(is_scored) over (partition by condition, judge)
    )
),

usual_turns as (
    select n_turns
    from (select distinct item_key, is_scored, n_turns from turns)
    group by n_turns
    having {{ covers_nearly_all }}
),

given as (
    select condition, judge, item_key, witness, null as turn, label_position, number, confidence
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join witnesses using (condition, judge)
    union all
    select
        condition, judge, item_key, if(n_turns = 1, 'the judge', 'judge ' || turn || ' by name'), turn, label_position,
        number, confidence
    from {{ ref('jurybox', 'stg_judgments') }}
    inner join turns using (condition, judge, item_key)
    where turn <= 12 and n_turns in (from usual_turns)
),

-- The side on which a pair is stored says nothing of it, unless that is where a system stands.
answers as (
    select
        item_key,
        witness,
        label_position,
        if(label_position in (side_a, side_b) and not has_systems, 'either side', label) as label,
        if(label_position in (side_a, side_b), label_position = side_a, null) as first_wins,
        given.number,
        confidence
    from given
    left join {{ ref('jurybox', 'scale') }} using (label_position)
    cross join {{ ref('jurybox', 'stg_sides') }}
    cross join (select has_system or has_contestants as has_systems from {{ ref('jurybox', 'settings') }})
),

-- An item that a witness was not asked says nothing of how the labelled ones were picked.
compared as (
    select item_id, item_key, signal
    from items
    left join (select item_key, count(*) as n_answers from answers group by all) using (item_key)
    where is_scored or coalesce(n_answers, 0) = (select count(distinct witness) from answers)
),

kinds as (
    select
        item_key,
        'the answer of ' || witness as subject,
        coalesce(label, if(number is null, 'failed', null)) as kind,
        if(label is null, 'gap', 'answer') as source
    from answers
    union all
    select item_key, 'the judges’ confidence', 'missing', 'gap' from answers group by all having count(confidence) = 0
    union all
    select item_key, 'the signal', 'missing', 'gap' from compared where signal is null
    union all
    select item_key, 'the one asked', judge || coalesce(' under ' || nullif(condition, 'all'), ''), 'item'
    from given
    where turn = 1
    union all
    select item_key, slice, slice_value, 'item'
    from {{ ref('jurybox', 'stg_item_slices') }}
    inner join compared using (item_id)
    union all
    select item_key, 'the system', system, 'item'
    from {{ ref('jurybox', 'stg_item_systems') }}
    inner join compared using (item_id)
    union all
    select item_key, 'a contestant', unnest([system_a, system_b]), 'item'
    from {{ ref('jurybox', 'stg_item_systems') }}
    inner join compared using (item_id)
    where key_a <> key_b
    union all
    select
        item_key,
        unnest(['the winner', 'the loser']) || ' according to ' || witness,
        unnest(if(first_wins, [system_a, system_b], [system_b, system_a])),
        'answer'
    from answers
    inner join compared using (item_key)
    inner join {{ ref('jurybox', 'stg_item_systems') }} using (item_id)
    where key_a <> key_b and first_wins is not null
),

votes as (
    select item_key, label_position, label, count(*) as n_votes
    from answers
    where label is not null and (select count(distinct witness) > 1 from given)
    group by all
),

amounts as (
    select item_key, 'the number of judges’ answers that are ' || label as subject, sum(n_votes)::double as amount
    from votes
    semi join (select given.label from votes as given group by all order by sum(n_votes) desc, label asc limit 8)
        using (label)
    group by item_key, label
    union all
    select item_key, 'the number of judges’ answers that agree', max(n_votes) from votes group by all
    union all
    select item_key, 'the score of ' || witness, number from answers where {{ applies('score_choices') }}
    union all
    select item_key, 'the judges’ mean score', {{ steady_mean('number') }} from answers group by all
    union all
    select item_key, 'the judges’ mean confidence', {{ steady_mean('confidence') }} from answers group by all
    union all
    select item_key, 'the signal', signal from compared
),

cuts as (
    select
        subject,
        unnest(list_distinct(quantile_disc(amount, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]))) as cut
    from (select distinct subject, amount from amounts where amount is not null)
    group by subject
),

traits as (
    select
        subject || ' is ' || kind as if_so,
        subject || ' is not ' || kind as if_not,
        list(item_key) as item_keys,
        min(source) as source
    from kinds
    semi join compared using (item_key)
    where kind is not null
    group by subject, kind
    qualify row_number() over (partition by subject order by count(*) desc, kind asc) <= 20
    union all
    select
        format('{} is at least {:.4g}', subject, cut),
        format('{} is under {:.4g}', subject, cut),
        list(item_key),
        if(subject = 'the signal', 'item', 'answer')
    from amounts
    semi join compared using (item_key)
    inner join cuts using (subject)
    where amount >= cut
    group by subject, cut
)

-- The first row lists the items that are compared.
select null::varchar as if_so, null::varchar as if_not, list(item_key) as item_keys, null as source
from compared
union all
from traits
where len(item_keys) < (select count(*) from compared)
