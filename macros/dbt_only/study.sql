{# The `study` var, and whether jurybox is the project that dbt runs or a package in another. #}

{# The Python package must have the same version. #}
{% macro jurybox_version() %}
    {{ return('0.4.0') }}
{% endmacro %}

{% macro is_own_project() %}
    {{ return(project_name == 'jurybox') }}
{% endmacro %}

{# Under `--empty` every ref has no rows, so nothing can be said of the data. #}
{% macro is_dry_run() %}
    {{ return(invocation_args_dict.get('empty', false)) }}
{% endmacro %}

{# dbt does not scope `--vars` by package, so the form that a project file takes is unwrapped here. #}
{% macro study() %}
    {% set scoped = var('jurybox', none) %}
    {% set keys = scoped.get('study') if scoped is mapping else var('study') %}
    {{ return(keys if keys is mapping else {}) }}
{% endmacro %}

{#
    The columns or inputs that a study key names, whether it holds one, a list or nothing. A pair's
    `contestants` end its id, and give it an order.
#}
{% macro study_names(key) %}
    {% set names, pair = as_names(study().get(key) or []), as_names(study().get('contestants') or []) %}
    {% if key == 'item' and pair %}
        {% set own = [] %}
        {% for name in names if name | lower not in pair | map('lower') %}
            {% do own.append(name) %}
        {% endfor %}
        {{ return(own + pair) }}
    {% endif %}
    {{ return(['(order)'] if key == 'order' and pair else names) }}
{% endmacro %}

{# A map gives its keys. #}
{% macro as_names(value) %}
    {{ return((value if value is iterable and value is not string else [value]) | map('string') | map('trim') | list) }}
{% endmacro %}

{# Called when a model runs, not when it is parsed, so that a mistake here never stops a host's other work. #}
{% macro check_vars() %}
    {% set given = invocation_args_dict.get('vars') or {} %}
    {% set stray = given | reject('in', ['study', 'jurybox', 'jurybox_build', 'jurybox_loaded_inputs']) | list %}
    {% if stray and is_own_project() %}
        {% do exceptions.raise_compiler_error(
            "--vars sets `" ~ stray | join('`, `') ~ "`, which jurybox does not read. A study's keys go inside "
            ~ "the `study` var: edit it in dbt_project.yml, or give --vars the whole of it."
        ) %}
    {% endif %}
    {% for key in ['judgments', 'item'] if not study_names(key) %}
        {% do exceptions.raise_compiler_error(
            "The `study` var has no `" ~ key ~ "`. " ~ (
                "--vars replaces the whole study, not single keys: give all of them, or edit dbt_project.yml."
                if 'study' in given or 'jurybox' in given else "Add it in dbt_project.yml."
            )
        ) %}
    {% endfor %}
    {# dbt lets a host's setting beat all of a package's, and cannot run a Python model as a view. #}
    {% set settings = graph.get('nodes', {}).get('model.jurybox.settings') %}
    {% if settings and settings.config.materialized != 'table' %}
        {% do exceptions.raise_compiler_error(
            "Your dbt_project.yml makes jurybox's models `" ~ settings.config.materialized ~ "`, but they must be tables. "
            ~ "Under `models:`, add `jurybox: {+materialized: table}`."
        ) %}
    {% endif %}
{% endmacro %}

{# What a study with no `name` is called: `jurybox build` says, and otherwise its judgments do. #}
{% macro default_name() %}
    {% set of_judgments = (study_names('judgments') | first or '').split('/')[-1].removesuffix('.csv') %}
    {{ return(var('jurybox_build', {}).get('name', of_judgments)) }}
{% endmacro %}
