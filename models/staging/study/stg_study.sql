{{ check_vars() if execute }}
-- Python models cannot see vars, so the study enters the database here.
select
    {{ sql_text(tojson(study())) }} as study_json,
    [{% for name in slice_names() %}{{ sql_text(name) }}, {% endfor %}]::varchar[] as slice_names,
    {{ sql_text(default_name()) }} as default_name,
    '{{ jurybox_version() }}' as project_version
