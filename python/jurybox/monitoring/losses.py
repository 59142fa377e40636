"""What the old run has and the new one lacks. A run that drops what it gets wrong looks no worse on the rest."""

from collections.abc import Iterator

from jurybox.findings import names
from jurybox.findings.finding import count, listing
from jurybox.monitoring.gate import FAILS, Check, Gate
from jurybox.results.file import ResultsFile
from jurybox.results.row import Row

# Correcting gold is routine. Past this share, what is left to compare no longer stands for the study.
MOST_RELABELLED = 0.1


class _LostItems(Row):
    n_had: int
    lost: list[str]


class _LostAnswers(Row):
    condition: str
    decider: str
    n_had: int
    n_lost: int


def add_losses(new: ResultsFile, gate: Gate, max_lost: int) -> None:
    """Fail `gate` for each loss, and list what else differs. `new` holds the tables of against.sql."""
    for noun, column in (("judge", "decider_form"), ("prompt", "condition_form")):
        if gone := _only_in(new, "earlier", "later", column):
            sentence = (
                f"The new run has lost {count(len(gone), noun)}: {listing(gone, 5)}. If that is meant, "
                "say so with --replaced OLD NEW or --retired NAME."
            )
            gate.checks.append(_failure(f"the {noun}s", sentence, len(gone), 0, 0))
    for subject, sentence, n_lost, n_had in _lost_items(new):
        if n_lost > max_lost:
            sentence += f" If that is meant, allow it with --max-lost {n_lost}."
            gate.checks.append(_failure(subject, sentence, n_lost, max_lost, n_had))
        else:
            gate.not_shared.append(sentence)
    _add_changed_gold(new, gate, max_lost)
    for run, own, other, noun, column in (
        ("old", "earlier", "later", "item", "item_digest"),
        ("new", "later", "earlier", "item", "item_digest"),
        ("new", "later", "earlier", "judge", "decider_form"),
        ("new", "later", "earlier", "prompt", "condition_form"),
    ):
        if found := _only_in(new, own, other, column):
            gate.not_shared.append(
                f"Only the {run} run has {count(len(found), noun)}{_such_as(found)}."
            )


def _failure(subject: str, sentence: str, n_lost: int, allowed: float, n_items: int) -> Check:
    return Check("lost", subject, FAILS, sentence, n_lost, None, None, allowed, n_items)


def _only_in(new: ResultsFile, own: str, other: str, column: str) -> list[str]:
    name = {"item_digest": "item_id"}.get(column, column.removesuffix("_form"))
    return new.column(
        f"select min({name}) as name from {own} anti join {other} using ({column}) "
        f"where not is_policy group by {column} order by all"
    )


def _such_as(ids: list[str]) -> str:
    """A baseline has no ids to show."""
    return f": {listing(ids, 5)}" if all(ids) else ""


def _lost_items(new: ResultsFile) -> Iterator[tuple[str, str, int, int]]:
    """Yield who lost items, a sentence, and how many were lost of how many."""
    (items,) = new.query(
        _LostItems,
        """
        select count(*) as n_had, list(item_id order by item_id) filter (not is_kept) as lost
        from (
            select min(item_id) as item_id,
                item_digest in (select item_digest from later where merit is not null and not is_policy)
                    as is_kept
            from earlier where merit is not null group by item_digest
        )
        """,
    )
    if items.lost:
        sentence = (
            f"The new run has lost {len(items.lost):,} of the {count(items.n_had, f'labelled {new.noun}')}"
            f"{_such_as(items.lost)}."
        )
        yield f"the labelled {new.noun}s", sentence, len(items.lost), items.n_had
    for row in new.query(
        _LostAnswers,
        """
        select min(earlier.condition) as condition, min(earlier.decider) as decider,
            count(*) as n_had, count(*) - count(later.decider) as n_lost
        from earlier left join later using (item_digest, is_policy, condition_form, decider_form)
        where not is_policy
            and item_digest in (select item_digest from later)
            and decider_form in (select decider_form from later)
            and condition_form in (select condition_form from later)
        group by condition_form, decider_form having n_lost > 0 order by n_lost desc, 1, 2
        """,
    ):
        whose = names.judge(new, row.decider) + names.using(new, row.condition)
        sentence = (
            f"{names.starting(whose)} has lost {row.n_lost:,} of its {count(row.n_had, 'answer')} "
            f"to the {new.noun}s that both runs have."
        )
        yield whose, sentence, row.n_lost, row.n_had


def _add_changed_gold(new: ResultsFile, gate: Gate, max_lost: int) -> None:
    (n_changed,) = new.column("select count(distinct item_id) from paired where is_gold_changed")
    (n_items,) = new.column(
        "select count(distinct item_id) from paired where is_gold_changed is not null"
    )
    sentence = f"The gold of {count(n_changed, 'item')} differs, so those are not compared."
    allowed = max(max_lost, int(MOST_RELABELLED * n_items))
    if n_changed > allowed:
        sentence += (
            f" That is over {MOST_RELABELLED:.0%} of the labelled items. Build the old run again with "
            f"today's gold, or allow it with --max-lost {n_changed}."
        )
        gate.checks.append(_failure("the gold", sentence, n_changed, allowed, n_items))
    elif n_changed:
        gate.not_shared.append(sentence)
