{# What an audit needs of a routed batch. All of it must also run on Spark. #}

{# `cells` is as for answer_columns, and has `cluster` only if the batch does. #}
{% macro batch_clusters(batch, cells) -%}
    select {{ joined_cells(cells['item']) }} as item_id, min({{ joined_cells(cells['cluster']) }}) as cluster_id
    from {{ batch }}
    group by {{ joined_cells(cells['item']) }}
{%- endmacro %}

{#
    How the items fall among the labels of each `measure`, as cluster sums. The study's answers and a batch's
    both come through here. A cascade's judge counts only on the items that reached it, so a batch that
    still waits for later judges compares with a study in which every judge saw everything.
#}
{% macro route_profile(answers, routes, clusters, tables) -%}
    -- Which side of a pair wins depends on how the pair was stored.
    with names as (
        select
            label,
            label_position,
            case when label_position in (side_a, side_b) then 'either side' else label end as name
        from {{ tables.stored_labels }} as scale
        cross join (select side_a, side_b from {{ tables.stored_rule }}) as rule
    ),

    items as (
        select
            routes.*,
            names.name as verdict_name,
            coalesce(clusters.cluster_id, routes.item_id) as cluster_id,
            coalesce(awaited.step, routes.step) as last_step
        from {{ routes }} as routes
        inner join {{ clusters }} as clusters on routes.item_id = clusters.item_id
        left join {{ tables.stored_judges }} as awaited on routes.next_judge = awaited.judge
        left join names on routes.verdict = names.label
    ),

    marks as (
        select
            cluster_id,
            measure,
            '' as judge,
            case measure
                when 'route' then route
                when 'reason' then reason
                when 'verdict' then verdict_name
                when 'flagged' then cast(is_audit as varchar)
                when 'waiting' then cast(next_judge is not null as varchar)
            end as label
        from items
        cross join (values ('route'), ('reason'), ('verdict'), ('flagged'), ('waiting')) as measures (measure)
        union all
        select
            cluster_id,
            measure,
            answers.judge,
            case
                when measure = 'answer' then coalesce(names.name, 'one side in each order')
                when members.step < last_step then 'passed on'
                else route
            end as label
        from {{ answers }} as answers
        inner join items on answers.item_id = items.item_id
        inner join {{ tables.stored_judges }} as members on answers.judge = members.judge and members.step <= last_step
        left join names on answers.label_position = names.label_position
        cross join (values ('answer'), ('step')) as measures (measure)
        where is_policy_condition and call_position = 1 and answers.label_position is not null
    ),

    counts as (
        select
            measure,
            judge,
            label,
            count(*) as n_items,
            sum(count(*)) over (partition by cluster_id, measure, judge) as size
        from marks
        group by cluster_id, measure, judge, label
    )

    select
        measure,
        judge,
        label,
        cast(sum(n_items) as bigint) as n_items,
        cast(sum(size * n_items) as bigint) as size_by_count,
        cast(sum(n_items * n_items) as bigint) as count_squares
    from counts
    group by measure, judge, label
{%- endmacro %}

{#
    Each labelled item's gold, and any label of it that the scale does not have. `is_rating` is the SQL that
    marks people's rows. `typed` has item_id and label_text, and overrules the batch's own labels.
#}
{% macro batch_golds(batch, cells, is_rating, typed, tables) -%}
    with own_ratings as (
        select distinct
            {{ joined_cells(cells['item']) }} as item_id,
            {{ joined_cells(cells['judge']) }} as rater,
            {{ joined_cells(cells['label']) }} as label_text,
            coalesce({{ is_swapped(joined_cells(cells['order'])) }}, false) as is_swapped
        from {{ batch }}
        where {{ is_rating }}
        {% for cell in cells['gold'] -%}
            union
            select {{ joined_cells(cells['item']) }}, '{{ loop.index }}', {{ joined_cells([cell]) }}, false from {{ batch }}
        {% endfor %}
    ),

    ratings as (
        select own.item_id, own.rater, own.label_text, own.is_swapped
        from own_ratings as own
        left join {{ typed }} as typed on own.item_id = typed.item_id
        where typed.item_id is null and own.label_text is not null
        union all
        select item_id, '', label_text, false from {{ typed }}
    ),

    rating_spellings as (
        select distinct label_text from ratings
    ),

    read_ratings as (
        select
            item_id, rater, ratings.label_text, {{ turned_back('known.label_position') }} as label_position, number,
            1 as weight, cast(null as double) as confidence
        from ratings
        inner join ({{ scale_places('rating_spellings', tables) }}) as known on ratings.label_text = known.label_text
        cross join (select side_a, side_b, labels_as_shown from {{ tables.stored_rule }}) as rule
    ),

    placed_ratings as (
        select * from read_ratings where label_position is not null
    ),

    rating_counts as (
        {{ vote_counts('placed_ratings', ['item_id']) }}
    ),

    rating_rules as (
        select is_ordered, 'abstain' as ties, 1 as quorum from {{ tables.stored_rule }}
    ),

    rated_items as (
        select item_id, avg(number) as mean_number, min(case when label_position is null then label_text end) as unread
        from read_ratings
        group by item_id
    )

    -- As in a study, gold is the raters' vote, or their mean where answers are numbers.
    select
        rated_items.item_id,
        case when mean_number >= pass_number then 'pass' when mean_number < pass_number then 'fail' else label end as gold,
        mean_number is null and voted.verdict_position is null as is_by_lot,
        unread
    from rated_items
    left join ({{ verdicts('rating_counts', ['item_id'], 'rating_rules') }}) as voted on rated_items.item_id = voted.item_id
    cross join (select pass_number from {{ tables.stored_rule }}) as rule
    left join ({{ lots('placed_ratings', "'audit'") }}) as lots on rated_items.item_id = lots.item_id
    left join {{ tables.stored_labels }} as scale on coalesce(voted.verdict_position, lot_position) = scale.label_position
{%- endmacro %}

{# The labelled items, and a sample of up to 10,000 that any batch with the same ids would pick too. #}
{% macro audit_items(routes, golds, clusters) -%}
    select
        routes.item_id,
        substring(md5(routes.item_id), 1, 16) as item_digest,
        substring(md5(coalesce(clusters.cluster_id, routes.item_id)), 1, 16) as cluster_id,
        verdict,
        coalesce(verdict, '') || ' ' || cast(coalesce(step, 0) * 10 + cast(floor(share * 5) as integer) as varchar)
            as verdict_kind,
        marked.item_id is not null as is_sampled,
        route = 'accept' as is_accepted,
        coalesce(is_by_lot, false) as is_by_lot,
        gold,
        unread
    from {{ routes }} as routes
    inner join {{ clusters }} as clusters on routes.item_id = clusters.item_id
    left join {{ golds }} as golds on routes.item_id = golds.item_id
    left join (select item_id from {{ routes }} order by md5(item_id) limit 10000) as marked on routes.item_id = marked.item_id
    where golds.item_id is not null or marked.item_id is not null
{%- endmacro %}

{% macro route_counts(routes) -%}
    select route = 'accept' as is_accepted, verdict, count(*) as n_items
    from {{ routes }}
    group by route, verdict
{%- endmacro %}

{# Sums that stand for the set of ids, and for the ids with their verdicts, in any row order. #}
{% macro batch_digests(routes) -%}
    select
        {% for name in ['ids', 'verdicts'] -%}
            cast(sum(cast(
                {% for place in range(8) -%}
                    ascii(substring({{ name }}, {{ place + 1 }}, 1)) * cast({{ 13 ** place }} as bigint){{ ' + ' if not loop.last }}
                {%- endfor %}
                as decimal(38, 0)
            )) as varchar) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from (select md5(item_id) as ids, md5(item_id || ' ' || coalesce(verdict, '')) as verdicts from {{ routes }}) as digests
{%- endmacro %}
