{#
    What an audit needs of a routed batch, in a few rows: the cluster sums of each `measure`.
    `cells` is as for answer_columns, and has `gold` and `cluster` only if the batch does. `is_rating`
    is the SQL that marks people's rows. It must also run on Spark.
#}
{% macro batch_profile(batch, routes, cells, is_rating, tables) -%}
    with facts as (
        select
            {{ joined_cells(cells['item']) }} as item_id,
            min({{ joined_cells(cells['cluster']) }}) as cluster_id
        from {{ batch }}
        group by {{ joined_cells(cells['item']) }}
    ),

    ratings as (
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

    rating_spellings as (
        select distinct label_text from ratings where label_text is not null
    ),

    rating_votes as (
        select item_id, {{ turned_back('known.label_position') }} as label_position, number, 1 as weight,
            cast(null as double) as confidence
        from ratings
        inner join ({{ known_labels('rating_spellings', tables) }}) as known on ratings.label_text = known.label_text
        cross join (select side_a, side_b, labels_as_shown from {{ tables.stored_rule }}) as rule
    ),

    rating_counts as (
        {{ vote_counts('rating_votes', ['item_id']) }}
    ),

    rating_rules as (
        select is_ordered, 'abstain' as ties, 1 as quorum from {{ tables.stored_rule }}
    ),

    -- As in a study, gold is the raters' vote, or their mean where answers are numbers.
    golds as (
        select
            voted.item_id,
            case when mean_number >= pass_number then 'pass' when mean_number < pass_number then 'fail' else label end
                as gold
        from ({{ verdicts('rating_counts', ['item_id'], 'rating_rules') }}) as voted
        inner join (select item_id, avg(number) as mean_number from rating_votes group by item_id) as means
            on voted.item_id = means.item_id
        cross join (select pass_number from {{ tables.stored_rule }}) as rule
        left join {{ tables.stored_labels }} as scale on voted.verdict_position = scale.label_position
    ),

    routed_items as (
        select
            routes.*,
            coalesce(facts.cluster_id, routes.item_id) as cluster_id,
            golds.gold,
            golds.gold is null and rated.item_id is not null as has_unread_gold,
            md5(routes.item_id || ' ' || coalesce(verdict, '')) as digest
        from {{ routes }} as routes
        inner join facts on routes.item_id = facts.item_id
        left join golds on routes.item_id = golds.item_id
        left join (select distinct item_id from ratings where label_text is not null) as rated
            on routes.item_id = rated.item_id
    ),

    -- One pass, since an engine may work out `routed_items` anew each time that it is named.
    marks as (
        select
            cluster_id,
            measure,
            case measure when 'verdict' then verdict when 'reason' then reason else '' end as label,
            count(*) as n_items,
            sum(case
                when measure = 'accepted' then cast(route = 'accept' as integer)
                when measure = 'flagged' then cast(is_audit as integer)
                when measure = 'failed' then cast(reason = 'a failed answer' as integer)
                when measure = 'pending' then cast(next_judge is not null as integer)
                when measure = 'labelled' then cast(gold is not null as integer)
                when measure = 'unread gold' then cast(has_unread_gold as integer)
                when measure = 'audited' then cast(verdict = gold as integer)
                else 1
            end) as n_correct,
            sum({% for place in range(8) %}ascii(substring(digest, {{ place + 1 }}, 1)) * cast({{ 13 ** place }} as bigint){{ ' + ' if not loop.last }}{% endfor %})
                as digest_total
        from routed_items
        cross join (
            values ('accepted'), ('flagged'), ('failed'), ('pending'), ('labelled'), ('unread gold'), ('audited'),
                ('verdict'), ('reason')
        ) as measures (measure)
        where measure <> 'audited' or (route = 'accept' and gold is not null)
        group by cluster_id, measure, case measure when 'verdict' then verdict when 'reason' then reason else '' end
    ),

    sized_marks as (
        select *, sum(n_items) over (partition by cluster_id, measure) as size from marks
    )

    select
        measure,
        label,
        cast(sum(size) as bigint) as n_items,
        cast(sum(n_correct) as bigint) as n_correct,
        cast(sum(size * size) as bigint) as size_squares,
        cast(sum(size * n_correct) as bigint) as size_by_correct,
        cast(sum(n_correct * n_correct) as bigint) as correct_squares,
        cast(sum(cast(digest_total as decimal(38, 0))) as varchar) as digest_total
    from sized_marks
    group by measure, label
{%- endmacro %}
