"""Routing a batch that has several criteria, each by its own rule and with its own audit."""

from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from jurybox.errors import InputError
from jurybox.intake.formats import open_source
from jurybox.intake.raw import criterion_column, load_table
from jurybox.intake.sheet import column_form
from jurybox.intake.sources import Source, is_path
from jurybox.monitoring.audit import Audit
from jurybox.monitoring.audit_findings import alarms
from jurybox.monitoring.routed import check_outputs, route_locally
from jurybox.results.criteria import CriteriaFile
from jurybox.results.upgrades import todays_marts
from jurybox.routing.batch import batch_columns
from jurybox.routing.routes_file import write_routes
from jurybox.sql import macros, quoted
from jurybox.study.keys import Study

NO_RULE = "no rule for criterion"


@dataclass
class Routed:
    """`query` gives the routes in the file's connection. `notes` name the criteria that no rule covers."""

    query: str = "from stacked_routes"
    audits: dict[str, Audit] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def alarms(self, *, strict: bool) -> list[str]:
        return [
            f"{name}: {alarm}"
            for name, audit in self.audits.items()
            for alarm in alarms(audit, strict=strict)
        ]


def route_criteria(
    file: CriteriaFile,
    batch: Source,
    out: Path | None,
    *,
    encoding: str | None,
    sheet: str | None,
    labels: Path | None,
    history: Path | None,
    strict: bool,
) -> Routed:
    """Every item of the batch gets a route on each of its criteria: without a rule, it goes to review."""
    check_outputs(file, batch, out, labels, history)
    study, routed, tables = file.any_part.study, Routed(), []
    if labels and len(file.names) > 1:
        typed = open_source(str(labels), labels, ["item_id"], None, None, ())
        if not criterion_column(typed, study):
            raise InputError(
                f"{labels}: nothing says which criterion these labels are about. "
                "Add a column `criterion`, or give --criterion."
            )
    for name, ids in _items_by_criterion(file, batch, encoding, sheet).items():
        if why := _why_no_rule(file, name):
            routed.notes.append(f"{name}: its items go to review. {why}")
            cells = {
                "route": "review",
                "reason": NO_RULE,
                "is_audit": False,
                "label_probability": 1.0,
            }
            rows = pa.table(
                {"item_id": ids} | {key: [cell] * len(ids) for key, cell in cells.items()}
            )
        else:
            routed.audits[name], query = route_locally(
                file.parts[name],
                batch,
                None,
                encoding=encoding,
                sheet=sheet,
                labels=labels,
                history=history,
                strict=strict,
            )
            rows = file.parts[name].connection.sql(query).to_arrow_table()
        tables.append(rows.add_column(0, "criterion", pa.array([name] * len(rows), pa.string())))
    if not routed.audits:
        raise InputError("\n".join(["No criterion of the batch can be routed.", *routed.notes]))
    stacked = pa.concat_tables(tables, promote_options="permissive")
    file.connection.register(
        "stacked_routes", stacked.select(["criterion", *todays_marts()["routed_items"]])
    )
    if out:
        write_routes(file, routed.query, out, "criterion, item_id")
    return routed


def _why_no_rule(file: CriteriaFile, name: str) -> str | None:
    if name not in file.parts:
        return (
            "It could not be built." if name in file.names else "The study has no such criterion."
        )
    try:
        batch_columns(file.parts[name])
    except InputError:
        return "It has no verdicts to route, which takes `label` and, for scores, `pass_at`."
    return None


def _answer_columns(study: Study) -> list[str]:
    return study.judge_columns or study.columns("label")


def _items_by_criterion(
    file: CriteriaFile, batch: Source, encoding: str | None, sheet_name: str | None
) -> dict[str, list[str]]:
    """Return the batch's item ids under each of its criteria, spelled as the study does."""
    study, sql = file.any_part.study, macros()
    place, named = str(batch) if is_path(batch) else "the batch", study.columns("criterion")
    sheet = open_source(
        place, batch, [*study.item, *named], encoding or study.encoding, sheet_name, ()
    )
    read = [column_form(n) for part in file.parts.values() for n in _answer_columns(part.study)]
    if not named and len(set(read)) < len(read):
        raise InputError(
            f"{place}: several criteria have their answers in the same column, so nothing says which "
            "of them this batch grades. Give --criterion."
        )
    if named and sheet.find(named[0]) is None:
        if len(file.names) > 1:
            raise InputError(
                f"{place}: there is no column `{named[0]}` to say what each row grades. "
                "Add it, or give --criterion."
            )
        named = []
    where = {
        n: v
        for n, v in study.where.items()
        if named and n not in named and sheet.find(n) is not None
    }
    table = "memory.main.batch_criteria"
    load_table(file.connection, table, {place: sheet}, [*study.item, *named, *where])
    item = sql.joined_cells(list(map(quoted, study.item)))
    name = sql.clean_text(quoted(named[0])) if named else "unnest($1::varchar[])"
    rows = file.rows(
        f"""
        select coalesce(min(known), min(given), '(blank)') as name, list(distinct item_id) as ids
        from (
            select {item} as item_id, {name} as given
            from {table} where {sql.has_marks(where, list(map(column_form, where)))}
        )
        left join unnest($1::varchar[]) as names (known) on {sql.level_form("given")} = {sql.level_form("known")}
        group by {sql.level_form("given")}
        order by name
        """,
        file.names,
    )
    return {row.name: row.ids for row in rows}
