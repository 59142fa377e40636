import subprocess
import sys
import zipfile

import pytest

from helpers import run
from jurybox.engine.project import connect, limits_for
from jurybox.sql import project_folder


@pytest.mark.slow
def test_a_wheel_builds_the_demo_in_any_folder(tmp_path):
    make_wheel = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*make_wheel, project_folder()], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (elsewhere := tmp_path / "a #folder").mkdir()
    program = (
        f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r}); "
        "from jurybox import cli; from jurybox import sql; "
        "assert sql.project_folder().name == 'dbt_project'; cli.main()"
    )
    command = [sys.executable, "-c", program, "build", "--demo", "--out", "main.duckdb"]
    result = subprocess.run(command, cwd=elsewhere, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "25,200 judgments of 900 items" in result.stdout
    assert (elsewhere / "main.duckdb").is_file()


@pytest.mark.parametrize(
    "arguments", ["--help", "plan --baseline .7 --effect .03 --discordance .2"]
)
@pytest.mark.slow
def test_quick_commands_import_no_dbt(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "jurybox", *arguments.split()]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    imported = {line.split("|")[-1].strip().split(".")[0] for line in log.splitlines()}
    assert "click" in imported
    assert "dbt" not in imported


def test_the_memory_limit_reaches_duckdb(tmp_path):
    with connect(tmp_path, limits_for("512MiB")) as connection:
        query = "select current_setting('memory_limit'), current_setting('threads')"
        assert connection.execute(query).fetchall() == [("512.0 MiB", 1)]
    result = run("build", "--demo", "--memory-limit", "lots", "--out", tmp_path / "out.duckdb")
    assert (result.exit_code, "such as 1GB" in result.stderr) == (2, True)
