from typing import Any

from jurybox.engine.frames import to_table
from jurybox.study.problems import ProblemRule, problem_rules


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("jurybox", "settings")  # It checks the version of the package imported above.
    return to_table(problem_rules(), ProblemRule)
