import subprocess
import sys
import zipfile

from jurybox.project import project_folder


def test_a_wheel_builds_the_demo_in_any_folder(tmp_path):
    make_wheel = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*make_wheel, project_folder()], check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (elsewhere := tmp_path / "a #folder").mkdir()
    program = (
        f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r}); "
        "from jurybox import cli, project; "
        "assert project.project_folder().name == 'dbt_project'; cli.main()"
    )
    command = [sys.executable, "-c", program, "build", "--demo", "--out", "main.duckdb"]
    result = subprocess.run(command, cwd=elsewhere, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "A baseline" in result.stdout
    assert (elsewhere / "main.duckdb").is_file()
