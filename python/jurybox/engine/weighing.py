"""From the models `label_rounds` and `item_traits` to the labels' weights."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

from jurybox.engine.frames import to_table
from jurybox.stats.weighting import Stratum, weigh


@dataclass(frozen=True)
class Described:
    """`source` is that of the trait which parted it from its nearest neighbour."""

    stratum: str
    n_items: int
    n_labelled: int
    is_unseen: bool
    source: str


@dataclass(frozen=True)
class Weighed:
    item_keys: list[int]
    weights: list[float]
    strata: list[Described]
    n_compared: int
    unseen_keys: list[int]


def weighed_labels(label_rounds: DuckDBPyRelation, item_traits: DuckDBPyRelation) -> pa.Table:
    """Return one row, with each label's weight and the strata that had to be made."""
    items = label_rounds.order("item_key").df()
    listed = item_traits.order("if_so nulls first, len(item_keys)").to_arrow_table()
    members = [
        np.asarray(keys.values if keys.is_valid else [], int) for keys in listed["item_keys"]
    ]
    if members and len(members[0]):
        items = items[items.item_key.isin(members[0])]
    keys, rounds = items.item_key.to_numpy(), items.round_position.to_numpy(float)
    traits = np.zeros((len(members[1:]), len(keys)), bool)
    for row, own in zip(traits, members[1:], strict=True):
        row[np.searchsorted(keys, own)] = True
    clusters, systems = items[["cluster_key", "system_key"]].to_numpy(np.intp).T
    sources = listed["source"].to_pylist()[1:]
    is_own = np.array(sources, str) == "item"
    found = weigh(rounds, items.chance.to_numpy(float), traits, clusters, systems, is_own)
    is_labelled = ~np.isnan(rounds)

    def described(stratum: Stratum, *, is_unseen: bool) -> Described:
        words = (listed["if_so" if has else "if_not"][row + 1].as_py() for row, has in stratum.path)
        n_labelled = int(is_labelled[stratum.items].sum())
        row, has = stratum.path[-1] if stratum.path else (None, False)
        source = "item" if row is None or (sources[row] == "gap" and not has) else sources[row]
        return Described(" and ".join(words), len(stratum.items), n_labelled, is_unseen, source)

    strata = [described(each, is_unseen=False) for each in found.estimated]
    strata += [described(each, is_unseen=True) for each in found.unseen]
    weights = found.weights[is_labelled].tolist()
    unseen = [
        key
        for each, row in zip(found.unseen, strata[len(found.estimated) :], strict=True)
        if row.source != "gap"
        for key in keys[each.items].tolist()
    ]
    return to_table(
        [Weighed(keys[is_labelled].tolist(), weights, strata, len(keys), unseen)], Weighed
    )
