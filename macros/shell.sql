{# Stored in the database for the DuckDB shell. They name no database, so the file can be renamed. #}
{% macro shell_macros(schema, first_columns=[]) %}
    create or replace macro {{ schema }}.wilson_interval(n_correct, n_items, z := 1.959963984540054) as
    case when n_items > 0 then {
        'low': greatest(0, (n_correct + z * z / 2 - z * sqrt(n_correct * (1 - n_correct / n_items) + z * z / 4)) / (n_items + z * z)),
        'high': least(1, (n_correct + z * z / 2 + z * sqrt(n_correct * (1 - n_correct / n_items) + z * z / 4)) / (n_items + z * z))
    } end;

    create or replace macro {{ schema }}.mcnemar_p(only_a, only_b) as
    case when only_a >= 0 and only_b >= 0 then least(1, 2 * list_sum(list_transform(
        range(least(only_a, only_b)::bigint + 1),
        lambda k: exp(lgamma(only_a + only_b + 1) - lgamma(k + 1) - lgamma(only_a + only_b - k + 1) - (only_a + only_b) * ln(2))
    ))) end;

    create or replace macro {{ schema }}.votes_on(wanted_item_id) as table
    select {{ (first_columns + ['condition', 'judge']) | join(', ') }}, label, failed_text, weight, gold, jury_verdict
    from {{ schema }}.judgment_details
    where item_id = wanted_item_id::varchar
    order by all;

    comment on macro {{ schema }}.wilson_interval is
    'The low and high ends of the 95% interval for n_correct of n_items independent items. Pass z := 2.576 for 99%.';
    comment on macro {{ schema }}.mcnemar_p is
    'The exact two-sided p from the numbers of independent items that each side alone got right.';
    comment on macro table {{ schema }}.votes_on is
    'Every answer to one item, beside its gold and the verdict of the jury.';
{% endmacro %}
