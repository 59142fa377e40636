{# The `study` var, and whether jurybox is the project that dbt runs or a package in another. #}

{# The Python package must have the same version. #}
{% macro jurybox_version() %}
    {{ return('0.3.0') }}
{% endmacro %}

{% macro is_own_project() %}
    {{ return(project_name == 'jurybox') }}
{% endmacro %}

{# dbt does not scope `--vars` by package, so the form that a project file takes is unwrapped here. #}
{% macro study() %}
    {% set scoped = var('jurybox', none) %}
    {% set keys = scoped.get('study') if scoped is mapping else var('study') %}
    {{ return(keys if keys is mapping else {}) }}
{% endmacro %}

{# The columns or inputs that a study key names, whether it holds one, a list or nothing. #}
{% macro study_names(key) %}
    {% set value = study().get(key) or [] %}
    {{ return(as_names(value)) }}
{% endmacro %}

{# A map gives its keys. #}
{% macro as_names(value) %}
    {{ return((value if value is iterable and value is not string else [value]) | map('string') | map('trim') | list) }}
{% endmacro %}

{# Called when a model runs, not when it is parsed, so that a mistake here never stops a host's other work. #}
{% macro check_vars() %}
    {% set given = invocation_args_dict.get('vars') or {} %}
    {% set stray = given | reject('in', ['study', 'jurybox', 'jurybox_loaded_inputs']) | list %}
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
{% endmacro %}

{# What a study with no `name` is called: `jurybox build` says, and otherwise its judgments do. #}
{% macro default_name() %}
    {% set loaded = var('jurybox_loaded_inputs', false) %}
    {{ return(loaded.name if loaded else (study_names('judgments') | first or '').split('/')[-1].removesuffix('.csv')) }}
{% endmacro %}
