"""Sparing dbt the topics that a study has not asked for.

Their models would all come out empty, at the cost of a dispatch each, so their marts are made here.
"""

from typing import Any

from duckdb import DuckDBPyConnection

from jurybox.results.upgrades import todays_marts
from jurybox.sql import literal, quoted
from jurybox.study.keys import Study


def idle_topics(study: Study) -> set[str]:
    """Return the folders of models that the keys alone rule out. Other topics depend on the data."""
    is_asked_for = {
        "orders": study.has_pairs,
        "repeats": bool(study.repeat),
        "raters": bool(study.raters) or isinstance(study.gold, list),
        "battles": bool(study.contestants),
        "families": bool(study.contestants or study.system),
    }
    return {topic for topic, is_asked in is_asked_for.items() if not is_asked}


def idle_models(study: Study, manifest: Any) -> list[Any]:
    """Return the nodes of dbt's manifest that are in those folders, under `models` or `marts`."""
    topics = idle_topics(study)
    models = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    return [model for model in models if model.fqn[-2] in topics]


def create_empty_marts(connection: DuckDBPyConnection, models: list[Any]) -> None:
    """Make each mart among `models` with the columns, types and comments that dbt would give it."""
    marts = todays_marts()
    for mart in (model for model in models if model.fqn[1] == "marts"):
        table = quoted(mart.alias)
        columns = ", ".join(f"{quoted(name)} {kind}" for name, kind in marts[mart.alias].items())
        comments = (
            f"comment on column {table}.{quoted(column.name)} is {literal(column.description)};"
            for column in mart.columns.values()
        )
        connection.execute(
            f"begin; create table {table} ({columns});"
            f"comment on table {table} is {literal(mart.description)}; {''.join(comments)} commit"
        )
