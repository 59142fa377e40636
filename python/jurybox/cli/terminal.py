"""What the commands show in a terminal. Users' text is printed as text, never as markup."""

import contextlib
import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich import box, progress
from rich.console import Console
from rich.table import Table

from jurybox.engine.project import Progress
from jurybox.findings import criteria, date, findings_of, opening, summary
from jurybox.findings.finding import Finding, percent
from jurybox.findings.next_step import next_step
from jurybox.kinds import open_whole, outline
from jurybox.results.criteria import CriteriaFile
from jurybox.results.file import ResultsFile

if TYPE_CHECKING:
    from jurybox.stats.power import Plan


def console(*, stderr: bool = False) -> Console:
    plain = Console(markup=False, emoji=False, highlight=False, stderr=stderr)
    if not plain.is_terminal:
        # A pipe has no width, so its tables should not wrap at 80 columns.
        plain.width, plain.soft_wrap = 200, True
    return plain


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on standard error: a bar in a terminal, a line for each step elsewhere."""
    screen = console(stderr=True)
    columns = (progress.SpinnerColumn(), "{task.description}", progress.BarColumn())
    with progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=screen,
        transient=True,
        disable=not screen.is_terminal,
    ) as bar:
        task = bar.add_task("", total=None)

        def update(step: str, done: int, total: int) -> None:
            if not screen.is_terminal and step != bar.tasks[0].description:
                screen.print(f"{step}...")
            bar.update(task, description=step, completed=done, total=total + 1)

        yield update


def print_table(rows: Sequence[Mapping[str, str]]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in rows[0]:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*row.values())
    console().print(table)


def print_findings(
    database: Path,
    schema: str | None = None,
    criterion: str | None = None,
    *,
    as_json: bool = False,
    is_brief: bool = False,
) -> None:
    with open_whole(database, schema, criterion) as results:
        if isinstance(results, CriteriaFile) and len(results.names) == 1 and not as_json:
            (results,) = results.parts.values()
        if isinstance(results, CriteriaFile):
            _print_criteria(results, as_json=as_json)
            return
        if as_json:
            print(json.dumps(summary(results, outline(results)), indent=2))
            return
        findings = findings_of(results, outline(results))
        console().print("\n\n".join(opening(results, outline(results), findings)))
        if is_brief:
            _print_next_step(results, schema, criterion)
            return
        for finding in findings:
            if not finding.is_detail and finding.key != "doubts":
                console().print()
                print_finding(finding)
    console().print(
        f"\nThe tables are in {database}. “jurybox report” adds charts and more detail."
    )


def _print_next_step(results: ResultsFile, schema: str | None, criterion: str | None) -> None:
    given = {"--schema": schema, "--criterion": criterion}
    place = [
        str(results.path),
        *(part for pair in given.items() if pair[1] for part in map(str, pair)),
    ]

    def command(name: str, *options: str) -> str:
        return shlex.join(["jurybox", name, *place, *options])

    screen = console()
    screen.print()
    if step := next_step(results):
        screen.print(f"Next, {step[0]}: {command(*step[1])}", style="bold")
    screen.print(f"For the rest, run “{command('findings')}”, or “{command('report')}” for charts.")


def _print_criteria(file: CriteriaFile, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(criteria.summary(file), indent=2))
        return
    screen, found = console(), criteria.overview(file)
    screen.print(f"{found.sentences[0]} ({file.name}, {date(file.any_part)})\n")
    print_table(found.table)
    for problem in criteria.problems(file, file.unbuilt):
        screen.print(f"\nCheck this first. {problem}")
    example = max(file.parts, key=lambda name: file.parts[name].info.n_scored_items)
    command = shlex.join(["jurybox", "findings", str(file.path), "--criterion", example])
    screen.print(f"\nThere are {criteria.headline(file)}" if len(file.names) > 1 else "")
    screen.print(f"The tables are in {file.path}. For one criterion in full, run: {command}")


def print_finding(finding: Finding) -> None:
    screen = console()
    screen.print(finding.title, style="bold")
    for sentence in finding.sentences:
        screen.print(sentence)
    if finding.table:
        print_table(finding.table)


def print_plan(plan: "Plan") -> None:
    console().print(
        f"Items needed: {plan.n_paired:,} paired, {plan.n_unpaired:,} a side unpaired.\n"
    )
    print_table(
        [
            {
                "Items": f"{size.n_items:,}",
                "Paired power\nformula": percent(size.paired_power),
                "\nsimulated": percent(size.paired_power_simulated),
                "Unpaired power\nformula": percent(size.unpaired_power),
                " \nsimulated": percent(size.unpaired_power_simulated),
                "False positives\npaired": percent(size.paired_false_positive_rate),
                "\nunpaired": percent(size.unpaired_false_positive_rate),
            }
            for size in plan.sizes
        ]
    )
    console().print("\nThe simulation gives both tests the same paired items.")
