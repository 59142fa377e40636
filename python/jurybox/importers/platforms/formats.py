"""The formats that are known, and how to get each from its tool."""

from typing import NamedTuple

LABEL_STUDIO, PHOENIX = "Label Studio", "Phoenix"
HOW_TO_EXPORT = {
    "MLflow": "Export the traces with their assessments: `mlflow traces search --experiment-id ID "
    "--output jsonl --all-pages > traces.jsonl`.",
    "Langfuse": "Export the Scores table, or ask /api/public/v3/scores for "
    "`fields=details,subject,annotation`. A traces export beside it adds text and sessions.",
    PHOENIX: "Save `client.spans.get_span_annotations_dataframe(...)` with `.to_csv(FILE)`. Log each "
    "annotation with an `identifier`, since without one a person's overwrites the judge's.",
    LABEL_STUDIO: "Export it as JSON, not JSON-MIN or CSV. For predictions in full, not as ids, make "
    'a snapshot with `serialization_options={"predictions": {"only_id": False}}`. Or give the '
    "judges' own export beside it.",
    "DeepEval": "Set DEEPEVAL_RESULTS_FOLDER, run the evaluation with its metrics, and give the test "
    "run's JSON file from that folder.",
}


class Format(NamedTuple):
    """`fields` tell a record of this format. Without a `query`, it lacks what a study needs."""

    tool: str
    fields: str
    query: str | None


# The first that fits is taken.
FORMATS = (
    Format("MLflow", "assessment_id trace_id name source_type value", "mlflow_table"),
    Format("MLflow", "trace_id trace assessments", "mlflow_traces"),
    Format("MLflow", "info data", "mlflow_traces"),
    Format("MLflow", "trace_id request response", None),
    Format(PHOENIX, "span_id annotator_kind", "phoenix_annotations"),
    Format(PHOENIX, "context.span_id annotator_kind", "phoenix_annotations"),
    Format(PHOENIX, "context.span_id context.trace_id", "phoenix_spans"),
    Format("Langfuse", "name source data_type", "langfuse_scores"),
    Format("Langfuse", "id timestamp session_id user_id tags", "langfuse_traces"),
    Format("Langfuse", "id trace_id start_time type", "langfuse_traces"),
    Format(LABEL_STUDIO, "data annotations", "label_studio"),
    Format(LABEL_STUDIO, "data predictions", "label_studio"),
    Format(LABEL_STUDIO, "annotation_id annotator", None),
    Format("DeepEval", "name metrics_data", "deepeval"),
    Format("DeepEval", "name input actual_output order", "deepeval"),
)
