{# Stored in the database for the DuckDB shell. They name no database, so the file can be renamed. #}
{% macro create_shell_macros() %}
    create or replace macro {{ this.schema }}.wilson_interval(n_correct, n_items, z := 1.959963984540054) as
    case when n_items > 0 then {
        'low': greatest(0, (n_correct + z * z / 2 - z * sqrt(n_correct * (1 - n_correct / n_items) + z * z / 4)) / (n_items + z * z)),
        'high': least(1, (n_correct + z * z / 2 + z * sqrt(n_correct * (1 - n_correct / n_items) + z * z / 4)) / (n_items + z * z))
    } end;

    create or replace macro {{ this.schema }}.mcnemar_p(only_a, only_b) as
    case when only_a >= 0 and only_b >= 0 then least(1, 2 * list_sum(list_transform(
        range(least(only_a, only_b)::bigint + 1),
        lambda k: exp(lgamma(only_a + only_b + 1) - lgamma(k + 1) - lgamma(only_a + only_b - k + 1) - (only_a + only_b) * ln(2))
    ))) end;

    create or replace macro {{ this.schema }}.votes_on(wanted_item_id) as table
    select condition, judge, label, failed_text, weight, gold, jury_verdict
    from {{ this.schema }}.judgment_details
    where item_id = wanted_item_id::varchar
    order by condition, judge;

    comment on macro {{ this.schema }}.wilson_interval is
    'The low and high ends of the 95% interval for n_correct of n_items independent items. Pass z := 2.576 for 99%.';
    comment on macro {{ this.schema }}.mcnemar_p is
    'The exact two-sided p from the numbers of independent items that each side alone got right.';
    comment on macro table {{ this.schema }}.votes_on is
    'Every answer to one item, beside its gold and the verdict of the jury.';
{% endmacro %}
