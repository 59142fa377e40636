{#
    Each of `answers` against each rater of its item, with both held against the item's other raters.
    `answers` has item_key, own_answer and own_place, and `ratings` is like left_out_ratings.
    `edge` is positive where the answer wins, 0 where the two are level, and null where there is no answer.
#}
{% macro rater_contests(answers, ratings, rules, has_scores) -%}
    select
        own.*,
        rater,
        cluster_key,
        label_weight,
        coalesce(n_giving - (answer = own.own_answer)::integer, 0) / n_others as agreement,
        n_agreeing / n_others as human_agreement,
        -- Of two answers, the one nearer to the others' mean has the smaller root mean squared distance.
        if(
            is_ordered or {{ has_scores }},
            round(abs(place - others_mean) - abs(own_place - others_mean), 9),
            if(own.own_answer is not null, agreement - human_agreement, null)
        ) as edge
    from {{ answers }} as own
    inner join {{ ratings }} using (item_key)
    left join (
        select distinct item_key, answer as own_answer, n_agreeing + 1 as n_giving
        from {{ ratings }}
    ) using (item_key, own_answer)
    cross join {{ rules }}
{%- endmacro %}
