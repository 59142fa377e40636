{#
    These confidence marts come twice: by condition for the full jury, and for the recommended policy.
    `whose` is `jury` or `policy`.
#}

{% macro scored_rows(estimates, deciders, whose) -%}
    {{ estimates }}
    inner join (
        from {{ deciders }} where {{ "decider = 'jury'" if whose == 'jury' else 'policy is not null' }}
    ) using (scored_key)
{%- endmacro %}

{% macro risk_coverage_table(estimates, deciders, whose) -%}
    select
        {{ 'policy,' if whose == 'policy' }}
        condition,
        score,
        threshold,
        sums.n_items,
        sums.n_correct,
        sums.weighted.n_items / all_weight as coverage,
        {{ estimate('accuracy', 'accuracy') }}
    from {{ scored_rows(estimates, deciders, whose) }}
    order by scored_key asc, score asc, threshold desc
{%- endmacro %}

{% macro diagnostics_table(estimates, deciders, whose) -%}
    select
        {{ 'policy,' if whose == 'policy' }}
        condition,
        score,
        n_items,
        auroc,
        aurc,
        ece,
        accuracy_at_25,
        accuracy_at_50,
        accuracy_at_75,
        {{ notes({
            'auroc is null': 'No AUROC: the verdicts are all right or all wrong.',
            'errors is null': 'No intervals: there is only one cluster.',
        }) }} as note,
        {% for figure in ['auroc', 'aurc', 'ece'] -%}
            if(errors.{{ figure }} is not null, greatest({{ figure }} - errors.{{ figure }}.below, 0), null) as {{ figure }}_low,
            if(errors.{{ figure }} is not null, least({{ figure }} + errors.{{ figure }}.above, 1), null) as {{ figure }}_high,
        {% endfor -%}
        n_decided
    from {{ scored_rows(estimates, deciders, whose) }}
    order by scored_key, score
{%- endmacro %}
