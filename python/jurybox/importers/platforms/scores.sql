-- Each format's query reads `records` and gives some of these columns. A record's fields are in the
-- map `r`, under their names in lower case without punctuation.
create table scores (
    file integer,
    n bigint,                -- the record's row or entry
    id varchar,              -- the tool's id of the score
    subject varchar,         -- the trace, task or test case
    part varchar,            -- which of its spans or versions
    alias varchar,           -- another name by which a label may link to it
    name varchar,            -- the criterion; null where a judge failed on all of them
    kind varchar,            -- judge, human, or item for a record that has only text
    who varchar,
    model varchar,           -- a model named in the score's metadata, which may be the judge's
    label varchar,           -- a judge with neither label nor score has failed
    score varchar,
    reasoning varchar,
    time varchar,
    overrides varchar,       -- the id of the score that this one overrules
    is_final boolean,        -- it outranks other people's labels
    left_out varchar,        -- why it does not count
    conversation varchar,
    input varchar,
    output varchar,
    data varchar             -- a task's fields, as JSON
);

create macro field(document, path) as
nullif(trim(json_extract_string(try_cast(document as json), path)), '');

create macro entries(document, path) as json_extract(try_cast(document as json), path || '[*]');

create macro named_model(metadata) as
coalesce(
    field(metadata, '$.judge'), field(metadata, '$.judge_model'), field(metadata, '$.evaluator'),
    field(metadata, '$.model'), field(metadata, '$.model_name')
);

-- Some tools store text as a JSON string, with its quotes.
create macro unquoted(text) as if(json_valid(text), field(text, '$'), text);

-- MLflow's `override_feedback` names no source unless it is told to, and is then a person's doing.
create macro mlflow_kind(type, source, overrides) as
case
    when upper(type) = 'HUMAN' or (overrides is not null and source = 'default' and upper(type) = 'CODE')
        then 'human'
    when upper(type) in ('LLM_JUDGE', 'AI_JUDGE', 'CODE') then 'judge'
end;

-- A scorer that raises is logged under its own name, not under the model that it would have called.
create macro mlflow_who(type, source, name, error) as
if(error is not null and upper(type) = 'CODE' and source = name, null, source);

-- A judge's overridden answer is invalid too, and those are exactly its errors.
create macro mlflow_left_out(kind, is_valid, is_issue, is_expectation) as
case
    when is_issue or (is_expectation and kind is distinct from 'human') then 'issues, and expectations set by code'
    when kind = 'human' and not is_valid then 'people''s labels that were overridden'
end;
