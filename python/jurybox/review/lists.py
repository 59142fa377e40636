"""What `jurybox review` puts on the page: suspect gold, third looks, and the queue with its audit."""

from collections.abc import Mapping
from pathlib import Path

from jurybox.errors import InputError
from jurybox.findings.gold import SUSPECTS
from jurybox.intake.sources import Source, is_path
from jurybox.results.file import ResultsFile
from jurybox.review.batch import batch_items, load_routes
from jurybox.review.earlier import earlier_rows, next_round
from jurybox.review.page import Part, Pick, check_takes_labels, write_page
from jurybox.review.shown import Shown
from jurybox.sql import literal, macros

_UNDISPUTED_SHARE = 0.25
_THIRD, _SECOND, _QUEUE = "Third look", "Second look", "Queue and audit"
# For whoever hands out the page, and not for the labeller.
ABOUT = {
    _THIRD: "The second look contradicted the old label. Ask someone else if you can.",
    _SECOND: "Suspect gold, mixed with a quarter of the other labelled items.",
    _QUEUE: "The items routed to review, mixed with one in twenty of those accepted.",
}


def write_review(
    results: ResultsFile, out: Path, top: int, routes: Source | None, batch: Source | None
) -> list[Part]:
    """Write the page, with up to `top` items of each part. With nothing to label, write none."""
    check_takes_labels(results)
    results.check_output(out, *(Path(each) for each in (routes, batch) if is_path(each)))
    if batch is not None and routes is None:
        raise InputError("Give the batch's routes too, with --routes. `jurybox route` writes them.")
    shown: Mapping[str, Shown] = {}
    if routes is None:
        _load_looks(results)
        lists = {
            _THIRD: _third_looks(results),
            _SECOND: _second_looks(results),
            _QUEUE: _routed(results, "routed_items"),
        }
    else:
        lists = {_QUEUE: _routed(results, load_routes(results, routes, batch))}
        shown = batch_items(results, [pick.item_id for pick in lists[_QUEUE][:top]])
    titles = [title for title, picks in lists.items() if picks]
    parts = [
        Part(title, label_round, lists[title], top)
        for label_round, title in enumerate(titles, next_round(results))
    ]
    if parts:
        write_page(results, out, parts, batch=shown)
    return parts


def _load_looks(results: ResultsFile) -> None:
    """Make the table `looks`, of the items that earlier reviews listed."""
    results.connection.register("earlier", earlier_rows(results).astype("string"))
    results.connection.execute(
        "create or replace temporary table looks as select item_id, label_round, "
        f"{macros().to_chance('label_probability')} as chance, gold is not null as is_decided "
        "from earlier where label_origin = 'review' and label_probability is not null"
    )


def _lot(results: ResultsFile, purpose: str) -> str:
    """Return the SQL of a text whose digest is an item's luck. Each purpose has luck of its own."""
    return f"{literal(f'{results.study.random_seed} {purpose} ')} || item_id"


def _shuffled(results: ResultsFile, query: str) -> list[Pick]:
    lot = _lot(results, f"order {next_round(results)}")
    rows = results.rows(f"from ({query}) order by md5({lot})")
    return [Pick(row.item_id, float(row.chance), row.origin) for row in rows]


def _routed(results: ResultsFile, routes: str) -> list[Pick]:
    return _shuffled(
        results,
        "select item_id, label_probability as chance, if(is_audit, 'audit', 'queue') as origin "
        f"from {routes} where route = 'review' or is_audit",
    )


def _second_looks(results: ResultsFile) -> list[Pick]:
    """Return the disputed items mixed with some undisputed ones, on which the judges may share gold's error.

    An item's luck is the same in every round, so a review that was left unfinished goes on with the same items.
    """
    results.connection.execute(
        f"""
        create or replace temporary table unreviewed as
        select
            item_id,
            listed_chance,
            coalesce(replaced_gold, replaced_gold_score::varchar) is not null
            or item_id in (select item_id from suspect_gold {SUSPECTS}) as is_disputed
        from items
        left join (select item_id, max(chance) as listed_chance from looks group by all) using (item_id)
        anti join (from looks where is_decided) using (item_id)
        where gold is not null or gold_score is not null
        """
    )
    if not results.first("from unreviewed where is_disputed or listed_chance is not null"):
        return []
    is_drawn = macros().is_drawn(_lot(results, "review"), _UNDISPUTED_SHARE)
    return _shuffled(
        results,
        f"""
        select
            item_id, 'review' as origin,
            coalesce(listed_chance, if(is_disputed, 1, {_UNDISPUTED_SHARE})) as chance
        from unreviewed
        where is_disputed or listed_chance is not null or {is_drawn}
        """,
    )


def _third_looks(results: ResultsFile) -> list[Pick]:
    """Return the items whose one blind look contradicts the old label, or for scores its side of the pass mark."""
    if not results.first("from looks"):
        return []
    return _shuffled(
        results,
        f"""
        select item_id, 'review' as origin, max(chance) as chance
        from looks
        inner join {results.staged("stg_golds")} using (item_id)
        where is_decided and reviewed_gold.label_position <> unreviewed_gold.label_position
        group by item_id
        having count(distinct label_round) = 1
        """,
    )
