{#
    The pairs of names that may be one name and a slip for it. `names` has kind, name and n_rows.
    Numbers always tell names apart, as in gpt-4.1 and gpt-41, and so do signs, as in C and C++.
#}
{% macro lookalikes(names) -%}
    with spellings as (
        select
            kind,
            first(name order by n_rows desc, name asc) as name,
            {{ level_form('name') }} as form,
            sum(n_rows) as n_rows
        from {{ names }} as named
        where name is not null
        group by kind, form
    ),

    outlines as (
        select
            *,
            regexp_replace(form, '[^\pL\pM\pN\pS#]|`', '', 'g') as letters,
            array_to_string(regexp_extract_all(form, '^[-.]?[0-9]+|[0-9]+'), ' ') as numbers,
            -- A short word is a tag, as in judge-a and judge-b, where one letter is the whole difference.
            array_to_string(list_filter(regexp_extract_all(form, '\pL+'), lambda word: length(word) < 4), ' ') as tags
        from spellings
    )

    select rare.kind, rare.name as rare_name, usual.name as usual_name
    from outlines as rare
    inner join outlines as usual on rare.kind = usual.kind and rare.numbers = usual.numbers
    where
        (rare.n_rows, usual.form) < (usual.n_rows, rare.form)
        and rare.letters <> ''
        and case
            when rare.letters = usual.letters then true
            when 10 * rare.n_rows > usual.n_rows or rare.tags <> usual.tags then false
            -- One slip leaves an end alone, which spares most pairs among thousands of raters the distance.
            when rare.letters[1] <> usual.letters[1] and rare.letters[-1] <> usual.letters[-1] then false
            -- The distance counts bytes, so it would mislead in other alphabets.
            when not regexp_full_match(rare.letters || usual.letters, '[a-z0-9]+') then false
            else damerau_levenshtein(rare.letters, usual.letters) = 1
        end
{%- endmacro %}
