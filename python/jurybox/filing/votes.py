"""From evidence to weighted votes for folders."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from jurybox.filing.evidence import Evidence

NEIGHBOURS, CLASSIFIER, BOTH = "neighbours", "classifier", "both"
HALF_LIFE_DAYS = 365
# A classifier's vote doubles with each tenth of score, and weighs 1 at a score that is little better than none.
_DOUBLING_SCORE, _NEUTRAL_SCORE = 0.1, 0.2
_CLASSIFIERS_SAY = 2


@dataclass(frozen=True)
class Condition:
    """One way of voting. The fields are the study's factors."""

    text: str
    k: int
    recency: str
    year_rule: str
    method: str = NEIGHBOURS

    def spelled(self, *left_out: str) -> str:
        return ", ".join(
            f"{name}={level}" for name, level in vars(self).items() if name not in left_out
        )

    @property
    def name(self) -> str:
        """Neighbours are the default, and a classifier alone has no use for their settings."""
        return self.spelled(
            *{NEIGHBOURS: ["method"], CLASSIFIER: ["k", "recency"]}.get(self.method, [])
        )


def conditions(text: str, ks: Sequence[int]) -> Iterator[Condition]:
    switch = ("off", "on")
    for k, recency, year_rule in itertools.product(sorted(set(ks)), switch, switch):
        yield Condition(text, k, recency, year_rule)
    for year_rule in switch:
        yield Condition(text, max(ks), "off", year_rule, CLASSIFIER)
        yield from (Condition(text, max(ks), recency, year_rule, BOTH) for recency in switch)


def cast_votes(evidence: Evidence, condition: Condition, voters_for: pd.Series) -> pd.DataFrame:
    """Return the study's rows under `condition`. `voters_for` maps row numbers to document ids.

    The judges are the neighbours' ranks, and the ranks of the classifier's folders.
    """

    def votes(voters: pd.DataFrame, prefix: str, weight: pd.Series, say: int) -> pd.DataFrame:
        if condition.method == BOTH:
            # Each side gets a fixed say, less of which is used when its evidence is thin.
            weight = say * weight / (1 + weight.groupby(voters["document"]).transform("sum"))
        folder = voters["this_years_folder" if condition.year_rule == "on" else "folder"]
        ranks = prefix + voters["rank"].astype(str)
        return voters[["document"]].assign(rank=ranks, vote=folder, weight=weight.round(9))

    cast = []
    if condition.method != CLASSIFIER:
        voters = evidence.neighbours[evidence.neighbours["rank"] <= condition.k]
        cast.append(votes(voters, "", neighbours_weight(voters, condition), 1))
    if condition.method != NEIGHBOURS:
        doublings = (
            evidence.classified["score"].clip(upper=1.5) - _NEUTRAL_SCORE
        ) / _DOUBLING_SCORE
        cast.append(votes(evidence.classified, "classifier ", np.exp2(doublings), _CLASSIFIERS_SAY))
    # A blank vote keeps a document with no evidence in the count, as wrong.
    unmatched = voters_for.index.difference(pd.concat(cast)["document"])
    rank = "classifier 1" if condition.method == CLASSIFIER else "1"
    rows = pd.concat(
        [*cast, pd.DataFrame({"document": unmatched, "rank": rank})], ignore_index=True
    )
    return rows.assign(doc_id=rows["document"].map(voters_for)).drop(columns="document")


def neighbours_weight(voters: pd.DataFrame, condition: Condition) -> pd.Series:
    # Squared, so that one close neighbour outweighs several distant ones.
    weight = voters["similarity"] ** 2
    return weight / (1 + voters["age"] / HALF_LIFE_DAYS) if condition.recency == "on" else weight
