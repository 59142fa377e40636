"""What a build prints: the summary and one next step, and few policies beside few labels."""

import pytest

from helpers import run


def test_the_brief_findings_end_in_one_step(demo):
    brief, whole = (run("findings", demo.path, *option).stdout for option in (["--brief"], []))
    *_, step, rest = brief.splitlines()
    assert step.startswith("Next, write the policy to deploy: jurybox policy ")
    assert rest.startswith("For the rest, run “jurybox findings ")
    assert len(brief.splitlines()) < 20
    assert whole.startswith(brief[: brief.index(step)])


@pytest.mark.slow
def test_with_few_labels_only_the_simplest_rivals_are_shown(built, demo):
    rows = demo.frame(
        "select item_id as item, judge, label, gold from judgment_details "
        "where condition = 'B rubric' qualify dense_rank() over (order by item_id) <= 400"
    )
    few = built(rows.assign(gold=rows.gold.where(rows.item < "simulated_150")), n_resamples=100)
    assert few.value("select count(accuracy) from policy_leaderboard") > 4
    printed = run("findings", few.path).stdout
    assert "too few labels to rank the other ways to combine the judges" in printed
    assert sum(name in printed for name in ("weighted vote", "calibrated vote", "cascade")) <= 1
    assert "Next, have people label a sample" in run("findings", few.path, "--brief").stdout
    assert "too few labels to rank" not in run("findings", demo.path).stdout
