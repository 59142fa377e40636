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
    output, commands = "", []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            Path("simulate.py").write_text(block, encoding="utf-8")
        elif language == "sh":
            for line in block.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                if program == "python":
                    runpy.run_path(*arguments)
                    continue
                result = run(*arguments)
                assert result.exit_code == int("# exits 1" in line), result.output
                output = result.output
                commands.append(arguments[0])
        else:
            # A block of text quotes the last command before it.
            source = output if language == "text" else Path("replies.yml").read_text()
            for line in block.splitlines():
                assert single_spaced(line) in single_spaced(source)
    assert commands == ["init", "build", "report", "findings", "route", "check", "check"]
    assert Path("report.html").is_file()
