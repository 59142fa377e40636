"""What the README says of the bundled study is what a build of it gives."""

import re

import pandas as pd

from jurybox.sql import project_folder

README = (project_folder() / "README.md").read_text(encoding="utf-8")


def quoted(pattern):
    found = re.search(pattern, " ".join(README.split()))
    assert found, f"the README no longer says: {pattern}"
    return found.groups()


def test_the_recommendation_and_its_figures(demo):
    chosen = demo.row("from policy_leaderboard where is_recommended")
    policy, *figures = quoted(
        r"The ([a-z ]+) is right on (\S+)% of held-out items \(95% interval (\S+) to (\S+)\) "
        r"and takes (\S+) calls an item"
    )
    rates = (chosen.accuracy, chosen.accuracy_low, chosen.accuracy_high)
    assert policy == chosen.policy.replace("_", " ")
    assert figures == [*(f"{100 * rate:.1f}" for rate in rates), f"{chosen.calls_per_item:.1f}"]

    (prompt,) = quoted(r"it recommends the prompt with an? (\w+)")
    query = "select distinct condition from policy_members where is_recommended"
    assert demo.value(query).split()[1:] == [prompt]


def test_the_certified_share(demo):
    coverage = demo.value("select coverage from recommendation where is_certified")
    assert quoted(r"Its surest (\S+%) of verdicts are certified") == (f"{coverage:.0%}",)


def test_the_plain_votes_figure(demo):
    jury = demo.row("from policy_leaderboard where policy = 'full_jury'")
    assert jury.calls_per_item == 7
    assert quoted(r"A plain vote of all seven judges is right on (\S+%)") == (
        f"{jury.accuracy:.1%}",
    )


def test_the_input_rows_are_in_the_seeds():
    lines = re.findall(r"^\| ((?:item_id|simulated_).*) \|$", README, re.MULTILINE)
    header, *rows = (line.split(" | ") for line in lines)
    seeds = pd.read_csv(project_folder() / "seeds/judgments.csv", dtype=str)
    assert len(pd.DataFrame(rows, columns=header).merge(seeds)) == len(rows) > 0


def test_the_marts_that_it_names_exist(demo):
    (table,) = quoted(r"\| Mart \| Gives \|(.*?)This query")
    assert {"policy_leaderboard"} < set(re.findall(r"`(\w+)`", table)) <= set(demo.tables())


def test_the_query_gives_the_table_below_it(demo):
    query, table = re.search(r"```sql\n(.*?)```\n\n(.*?)\n\n", README, re.DOTALL).groups()
    header, _, *rows = (line.strip("| ").split(" | ") for line in table.splitlines())
    result = demo.frame(query)
    assert list(result.columns) == header
    assert result.values.tolist() == [[name, *map(float, rates)] for name, *rates in rows]
