"""How often does `check --against` fail unchanged judges, and how often worse ones? All simulated.

python benchmarks/gate_alarms.py [RUNS]
"""

import sys
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special, stats

from jurybox.monitoring.against import Cell, outcomes, status_of
from jurybox.monitoring.baseline import POLICY
from jurybox.monitoring.gate import FAILS, HOLDS
from jurybox.stats.reruns import POLICY_SHARE, adjusted, change, mcnemar_mid_p

LEVEL, MARGIN, ACCURACY = 0.95, 0.03, 0.85


@dataclass(frozen=True)
class Design:
    """`policy` is `first` (always the first judge), `chosen` (each run's best judge) or `none`."""

    n_items: int
    n_judges: int = 4
    cluster_size: int = 1
    policy: str = "first"
    are_scores: bool = False


def gates(design: Design, drop: float, n_runs: int, *, judge: int = 0, seed: int = 0) -> pd.Series:
    """Rerun the judges on the same items, whose difficulty is shared. In the second run `judge` loses `drop`.

    Half of what varies between runs is shared within a cluster. A score's mean error is 15% of the range.
    """
    rng = np.random.default_rng(seed)
    shape = (design.n_judges, design.n_items // design.cluster_size, design.cluster_size)
    sizes = np.full(shape[1], shape[2])
    losses = drop * (np.arange(design.n_judges) == judge)[:, None, None]

    def totals(difficulty: np.ndarray, merit: np.ndarray | float) -> np.ndarray:
        noise = rng.normal(size=shape) + rng.normal(size=(*shape[:2], 1))
        latent = difficulty + np.sqrt(0.13) * noise
        if design.are_scores:
            found = 1 - np.minimum(1, (1 - merit) * np.exp(0.8 * latent - 0.32))
        else:
            found = latent < special.ndtri(merit)
        judges = found.sum(axis=2)
        policy = {"first": [0], "chosen": [judges.sum(axis=1).argmax()], "none": []}[design.policy]
        return np.vstack([judges[policy], judges])

    def run() -> dict[str, bool]:
        difficulty = 0.5 * rng.normal(size=(shape[1], 1)) + 0.7 * rng.normal(size=shape[1:])
        pairs = zip(
            totals(difficulty, ACCURACY), totals(difficulty, ACCURACY - losses), strict=True
        )
        found = [change(sizes, *pair, are_scores=design.are_scores, level=LEVEL) for pair in pairs]
        p_values = adjusted([each.p_value for each in found], has_policy=design.policy != "none")
        statuses = [
            status_of(*each, level=LEVEL, margin=MARGIN)
            for each in zip(found, p_values, strict=True)
        ]
        return {"fails": FAILS in statuses, "no worse": statuses[-1] == HOLDS}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def catching_gates(
    n_items: int, catch_rate: float, false_alarm_rate: float, n_runs: int, *, size: int = 1
) -> float:
    """Return the share of gates that fail when 8% of the items are to be caught.

    Four judges catch 80% and wrongly flag 10%. The first is the policy, and has the given rates in the second run.
    """
    rng, shape = np.random.default_rng(0), (4, n_items // size, size)

    def run() -> bool:
        fails = rng.random(shape[1:]) < 0.08
        difficulty = 0.5 * rng.normal(size=(shape[1], 1)) + 0.7 * rng.normal(size=shape[1:])

        def served(caught: float, wrongly: float) -> np.ndarray:
            noise = rng.normal(size=shape) + rng.normal(size=(*shape[:2], 1))
            rates = [np.where(fails, caught, 1 - wrongly), *[np.where(fails, 0.8, 0.9)] * 3]
            return difficulty + np.sqrt(0.13) * noise < special.ndtri(rates)

        old, new = served(0.8, 0.1), served(catch_rate, false_alarm_rate)
        cells = [
            Cell(
                is_policy=name == POLICY,
                condition="",
                decider=name,
                is_to_catch=kind,
                n_items=own.sum(),
                sizes=own.sum(axis=1)[own.any(axis=1)].tolist(),
                olds=(old[judge] & own).sum(axis=1)[own.any(axis=1)].tolist(),
                news=(new[judge] & own).sum(axis=1)[own.any(axis=1)].tolist(),
                n_flagging_before=(old[judge] == fails).any(axis=1).sum(),
                n_flagging=(new[judge] == fails).any(axis=1).sum(),
            )
            for name, judge in ((POLICY, 0), ("a", 0), ("b", 1), ("c", 2), ("d", 3))
            for kind, own in ((True, fails), (False, ~fails))
            if own.any()
        ]
        found = outcomes(cells, miss_cost=11.5, are_scores=False, level=LEVEL, margin=MARGIN)
        return any(each.status == FAILS for each in found)

    return float(np.mean([run() for _ in range(n_runs)]))


def print_catching(n_runs: int) -> None:
    print(
        "items | cluster | false alarms | dead | catches 60% | flags 20% | catches 95%, flags 15%"
    )
    for n_items, size in ((150, 1), (1000, 1), (1000, 5)):
        figures = [catching_gates(n_items, 0.8, 0.1, n_runs // 2, size=size)] + [
            catching_gates(n_items, *rates, n_runs // 15, size=size)
            for rates in ((0, 0), (0.6, 0.1), (0.8, 0.2), (0.95, 0.15))
        ]
        print(n_items, size, *(f"{each:.1%}" for each in figures), sep=" | ", flush=True)


def worst_false_alarms() -> float:
    """Return the exact chance of a false alarm on 3,000 independent items, at its highest.

    That is over 1, 4 and 28 judges, and from 2 to 400 verdicts expected to flip between right and wrong.
    The policy and the judges flip independently.
    """
    flips, gains = np.tril_indices(520)
    p_values = np.vectorize(mcnemar_mid_p)(flips - gains, gains)
    splits, alpha, found = stats.binom.pmf(gains, flips, 0.5), 1 - LEVEL, []
    for expected in np.geomspace(2, 400, 40):
        chances = splits * stats.binom.pmf(np.arange(520), 3000, expected / 3000)[flips]
        for n_judges in (1, 4, 28):
            for share in (POLICY_SHARE, 0):
                policy = chances @ (p_values < alpha * share)
                judge = chances @ (p_values < alpha * (1 - share) / n_judges)
                found.append(1 - (1 - policy) * (1 - judge) ** n_judges)
    return float(max(found))


DESIGNS = {
    "100 items": Design(100),
    "300 items": Design(300),
    "1,000 items": Design(1000),
    "300, 28 judges": Design(300, n_judges=28),
    "300, each run's best judge": Design(300, policy="chosen"),
    "300, no policy": Design(300, policy="none"),
    "1,000 in clusters of 5": Design(1000, cluster_size=5),
    "300 in clusters of 20": Design(300, cluster_size=20),
    "100 scores": Design(100, policy="none", are_scores=True),
    "300 scores in clusters of 20": Design(300, cluster_size=20, policy="none", are_scores=True),
}


def main(n_runs: int) -> None:
    print(f"Exact false alarms on independent items: at most {worst_false_alarms():.2%}")
    print("design | false alarms | no worse | first judge drops 5 | drops 10 | another drops 10")
    for seed, (name, design) in enumerate(DESIGNS.items()):
        powers = [
            gates(design, drop, n_runs // 10, judge=judge, seed=seed).fails
            for drop, judge in ((0.05, 0), (0.1, 0), (0.1, 1))
        ]
        figures = [*gates(design, 0, n_runs, seed=seed), *powers]
        print(" | ".join([name, *(f"{each:.1%}" for each in figures)]), flush=True)
    print_catching(n_runs)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 3_000)
