import re
import runpy
import shlex
from pathlib import Path

import pytest

from helpers import run
from jurybox.sql import project_folder


def single_spaced(text):
    return " ".join(text.split())


@pytest.mark.slow
def test_the_walkthrough_runs_and_gives_what_it_quotes(tmp_path, monkeypatch):
    page = (project_folder() / "docs/walkthrough.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    quoted_files = {"csv": "export.csv", "yaml": "replies.yml"}
    output, commands = "", []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            Path("simulate.py").write_text(block, encoding="utf-8")
        elif language == "sh":
            program, *arguments = shlex.split(block, comments=True)
            if program == "python":
                runpy.run_path(*arguments)
                continue
            result = run(*arguments)
            assert result.exit_code == int("# exits 1" in block), result.output
            output = result.output
            commands.append(arguments[0])
        else:
            # A block of text quotes the last command before it.
            source = output if language == "text" else Path(quoted_files[language]).read_text()
            for line in block.splitlines():
                assert single_spaced(line) in single_spaced(source)
    assert commands == ["init", "build", "route", "check", "check", "report"]
    assert Path("report.html").is_file()
