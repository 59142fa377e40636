from typing import Any

from jurybox.frames import to_table
from jurybox.problems import ProblemRule, problem_rules


def model(dbt: Any, session: Any) -> Any:
    return to_table(problem_rules(), ProblemRule)
