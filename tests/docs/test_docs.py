import re
import shutil
import subprocess
import sys

import click
import pytest
from docs.write_tables import marts_json, tables_page

import jurybox
from jurybox import cli, stats
from jurybox.sql import project_folder
from jurybox.study.keys import Study

ROOT = project_folder()
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_tables_page_is_current(demo):
    assert page("docs/tables.md") == tables_page(demo.path), "run `make docs`"
    assert page("python/jurybox/results/marts.json") == marts_json(demo.path), "run `make docs`"


def test_the_docs_miss_no_command_key_or_public_function():
    def commands(group, prefix):
        for name, command in group.commands.items():
            is_group = isinstance(command, click.Group)
            yield from commands(command, f"{prefix} {name}") if is_group else [f"{prefix} {name}"]

    assert [
        name for name in commands(cli.main, "`jurybox") if name not in page("docs/commands.md")
    ] == []
    assert [key for key in Study.model_fields if f"`{key}`" not in page("docs/your-data.md")] == []
    assert [name for name in stats.__all__ if f"`{name}`" not in page("docs/methods.md")] == []
    assert [
        name for name in jurybox.__all__ if f"`jurybox.{name}" not in page("docs/ways-in.md")
    ] == []


def links():
    """Yield each link's page, its target and the heading that it names, if any."""
    for path in PAGES:
        for target, heading in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page(path)):
            yield path, path.parent / (target or path.name), heading


def test_links_lead_somewhere():
    assert {f"{path.name}: {to.name}" for path, to, _ in links() if not to.exists()} == set()


def test_links_name_headings_that_exist():
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", page(path), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}

    assert [
        f"{path.name}: {to.name}#{heading}"
        for path, to, heading in links()
        if heading and heading not in anchors(to)
    ] == []


def test_the_readme_or_a_page_that_it_names_leads_to_every_page():
    named = {to for path, to, _ in links() if path.name == "README.md"}
    reached = named | {to for path, to, _ in links() if path in named}
    assert set(PAGES[1:]) - reached == set()


def test_the_commands_page_names_the_examples():
    (option,) = (each for each in cli.main.commands["build"].params if each.name == "example")
    (listed,) = re.findall(r"`--example` ([^.]*)\.", page("docs/commands.md"))
    assert set(re.findall(r"`(\w+)`", listed)) == set(option.type.choices)


@pytest.mark.slow
def test_every_command_in_the_readme_runs(tmp_path):
    clone = tmp_path / "clone"
    leftovers = shutil.ignore_patterns(
        ".*", "target", "logs", "*.duckdb", "jurybox.html", "__pycache__"
    )
    shutil.copytree(ROOT, clone, ignore=leftovers)
    # The copy borrows this environment, and `make test` would start these tests again.
    (clone / ".venv").symlink_to(sys.prefix)
    options = '-o .venv/installed -o .venv/installed-dev $([ "$1" = test ] && echo --dry-run)'
    make = f'make() {{ command make {options} "$@"; }}'
    commands = re.findall(r"```sh\n(.*?)```", page("README.md"), re.DOTALL)
    script = "\n".join(["set -e", make, *commands, "dbt docs generate"])
    result = subprocess.run(
        ["bash", "-c", script], cwd=clone, capture_output=True, text=True, input=""
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    assert "Simulated data: 25,200 judgments" in result.stdout
    assert (clone / "jurybox.html").is_file()
    for node in ("exposure.jurybox.report", "doc.jurybox.__overview__"):
        assert node in (clone / "target/manifest.json").read_text()
