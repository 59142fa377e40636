{# A row for each of `verdicts` and each confidence score that it has. An item with no verdict scores 0. #}
{% macro scored_verdicts(verdicts, key, probability='null') -%}
    select *
    from (
        select
            {{ key }},
            cluster_key,
            label_weight,
            is_correct,
            status = 'decided' as is_decided,
            n_votes = 1 as is_single_vote,
            unnest(['margin', 'share', 'support', 'confidence', 'probability']) as score,
            unnest([margin, share, support, if(has_confidence and not is_decided, 0, confidence), {{ probability }}])
                as score_value
        from {{ verdicts }}
        cross join {{ ref('jurybox', 'settings') }}
    )
    where score_value is not null
{%- endmacro %}

{# The rows of scored_verdicts, counted in each tenth of a score. #}
{% macro bucket_sums(verdicts, key) -%}
    select
        {{ key }},
        score,
        bucket,
        sum(n_single_vote)::bigint as n_single_vote,
        sum(single_vote_weight) / sum(weight_total) as single_vote_share,
        sum(score_total)::double / sum(weight_total) as mean_score,
        {{ cluster_sums() }} as sums
    from (
        select
            {{ key }},
            score,
            {{ score_bucket('score_value') }} as bucket,
            cluster_key,
            {{ cluster_counts() }},
            count(*) filter (is_single_vote) as n_single_vote,
            {{ weight_of('is_single_vote') }} as single_vote_weight,
            sum((label_weight * score_value)::decimal(24, 15)) as score_total
        from {{ verdicts }}
        group by all
    )
    group by all
{%- endmacro %}
