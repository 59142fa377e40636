"""Ratings from battles, on simulated data: `python benchmarks/battles.py [coverage|fairness|scale|evalica]`.

`evalica` needs that package, which jurybox does not depend on.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from measuring import hardware, measure
from scipy import special
from sklearn.linear_model import LogisticRegression

from jurybox.simulated.battles import simulated_battles
from jurybox.stats import Ratings, bradley_terry, corrected_ratings
from jurybox.stats.battles import predicted_results
from jurybox.stats.favour import Graded, self_preference

N_STUDIES, N_JUDGES = 200, 1000
# Systems, battles, prompts, labels, the spread of the true strengths, and whether labels are drawn unevenly.
DESIGNS = [
    (10, 2000, 100, 300, 0.6, False),
    (10, 2000, 100, 300, 0, False),
    (10, 2000, 13, 1000, 0.6, False),
    (20, 8000, 400, 1000, 0.6, False),
    (20, 8000, 400, 1000, 0.6, True),
    (20, 8000, 400, 1000, 1.8, False),
    (60, 10000, 200, 2000, 0.6, False),
    (60, 4000, 13, 2000, 0.6, False),
]


def true_ratings(strengths: np.ndarray) -> np.ndarray:
    """Fit scikit-learn to people's mean result for each pair, over endless battles on endless prompts."""
    a, b = np.triu_indices(len(strengths), 1)
    # The prompt's part and the person's noise are normal, and the battle's own is logistic.
    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    lead = (strengths[a] - strengths[b])[:, None] + np.sqrt(2 * 0.7**2 + 0.8**2) * nodes
    wins = (special.expit(lead - 0.3) + special.expit(lead + 0.3)) @ weights / weights.sum() / 2
    x = np.eye(len(strengths))[a] - np.eye(len(strengths))[b]
    fit = LogisticRegression(C=1e6, fit_intercept=False, tol=1e-10, max_iter=1000)
    fit.fit(np.vstack([x, x]), np.repeat([1, 0], len(a)), np.append(wins, 1 - wins))
    return 400 / np.log(10) * fit.coef_[0]


def held(ratings: Ratings, truth: np.ndarray) -> dict[str, float]:
    pairs, ranges = ratings.differences(), ratings.rank_ranges()
    real, rated = truth[pairs.b] - truth[pairs.a], truth[list(ranges)].round(3)
    low, high = np.array(list(ranges.values())).T
    # Where systems are equal, each range has to hold all of their places.
    best, worst = 1 + (rated > rated[:, None]).sum(1), (rated >= rated[:, None]).sum(1)
    return {
        "differences": ((pairs.low <= real) & (real <= pairs.high)).mean(),
        "width": (pairs.high - pairs.low).mean(),
        "all ranks": np.all((low <= best) & (worst <= high)),
    }


def coverage() -> None:
    for k, n_battles, n_prompts, n_labels, spread, is_uneven in DESIGNS:
        rng, found = np.random.default_rng(0), []
        for _ in range(N_STUDIES):
            strengths = rng.normal(0, spread, k)
            rows = simulated_battles(
                rng, strengths, n_battles, n_prompts, judge_biases=rng.normal(0, 0.5, k)
            )
            odds = np.where(is_uneven & (rows.judge == (rows["first"] < rows.second)), 4, 1)
            chances = n_labels * odds / odds.sum()
            gold = rows.gold.where(rng.random(n_battles) < chances).to_numpy()
            predicted = predicted_results(rows[["judge"]].to_numpy(), gold, rows.prompt % 6)
            sides, truth = (rows["first"], rows.second), true_ratings(strengths)
            both = corrected_ratings(
                *sides, gold, predicted, clusters=rows.prompt, probabilities=chances
            )
            judged = bradley_terry(*sides, rows.judge, clusters=rows.prompt)
            kinds = {"judge": judged, "labels": both.gold_only, "corrected": both.corrected}
            found += [{"by": name, **held(each, truth)} for name, each in kinds.items()]
        drawn = "unevenly" if is_uneven else "evenly"
        print(
            f"\n{k} systems of spread {spread}, {n_battles} battles, {n_prompts} prompts, "
            f"{n_labels} labels drawn {drawn}"
        )
        print(pd.DataFrame(found).groupby("by", sort=False).mean().round(3), flush=True)


def graded(rng: np.random.Generator, is_battle: bool, own: float, judge: str, n: int) -> Graded:
    """System 0 is the judge's own. A fair judge sees each system as people do, more or less clearly."""
    strengths, cluster = np.array([own, -0.8, -0.3, 0.3, 0.8]), rng.integers(n // 8, size=n)
    system = rng.integers(5, size=n)
    rival = (system + rng.integers(1, 5, size=n)) % 5 if is_battle else None
    quality = strengths + rng.normal(0, 0.5, (n // 8, 5))
    lead, side = quality[cluster, system] + rng.normal(size=n), 1.0 * (system == 0)
    if is_battle:
        lead, side = lead - quality[cluster, rival], side - (rival == 0)
    noise = {"like people": 1.2, "sharper": 0.2, "noisier": 3, "partial": 1.2}[judge]
    seen = lead + rng.normal(0, noise, n) + side * (judge == "partial") + 0.5 * (not is_battle)
    gold = lead + rng.normal(0, 1.2, n) > 0
    return Graded(1.0 * (seen > 0), 1.0 * gold, side, system, rival, cluster, np.ones(n))


def fairness() -> None:
    rng, rows = np.random.default_rng(0), []
    for is_battle in (True, False):
        for judge in ("like people", "sharper", "noisier", "partial"):
            for own, n in ((-1, 400), (-1, 3000), (0, 400), (1, 400), (1, 3000)):
                found = [
                    self_preference(graded(rng, is_battle, own, judge, n)) for _ in range(N_JUDGES)
                ]
                rows.append(
                    {
                        "study": "battles" if is_battle else "pass rates",
                        "judge": judge,
                        "own strength": own,
                        "labels": n,
                        "bias over 0": np.mean([each.bias.low > 0 for each in found]),
                        "called": np.mean([f.bias.value > 0 and f.p_fair < 0.05 for f in found]),
                    }
                )
    print(pd.DataFrame(rows).to_string(index=False))


def scale() -> None:
    print(hardware())
    for n_battles in (250_000, 1_000_000):
        rng = np.random.default_rng(0)
        rows = simulated_battles(rng, rng.normal(0, 0.6, 100), n_battles, n_battles // 10)
        winners = {1: "a", 0.5: "tie", 0: "b"}
        table = pd.DataFrame(
            {
                "battle": rows.index,
                "prompt": rows.prompt,
                "model_a": "sim-" + rows["first"].astype(str),
                "model_b": "sim-" + rows.second.astype(str),
                "judge": "sim-0",
                "winner": rows.judge.map(winners),
                "gold": rows.gold.map(winners).where(rng.random(n_battles) < 0.02),
                "length_a": rng.integers(50, 500, n_battles),
                "length_b": rng.integers(50, 500, n_battles),
            }
        )
        study = {
            "judgments": "battles.csv",
            **{"item": "battle", "judge": "judge", "label": "winner", "gold": "gold"},
            **{"cluster": "prompt", "contestants": ["model_a", "model_b"], "sides": ["a", "b"]},
            "lengths": ["length_a", "length_b"],
        }
        with tempfile.TemporaryDirectory() as name:
            table.to_csv(Path(name, "battles.csv"), index=False)
            Path(name, "study.yml").write_text(yaml.safe_dump(study))
            took = measure(
                [Path(sys.executable).with_name("jurybox"), "build", "study.yml"], Path(name)
            )
        print(f"{n_battles:,} battles: {took.seconds:.0f} s, {took.peak_gb:.2f} GB", flush=True)


def beside_evalica() -> None:
    import evalica

    rng = np.random.default_rng(0)
    rows = simulated_battles(rng, rng.normal(0, 0.6, 60), 10_000, 200)
    winners = rows.gold.map({1: evalica.Winner.X, 0: evalica.Winner.Y, 0.5: evalica.Winner.Draw})
    sides = rows["first"].tolist(), rows.second.tolist()
    scores = evalica.bradley_terry(*sides, winners.tolist(), tolerance=1e-10, limit=10_000).scores
    theirs = 400 * np.log10(scores)
    ours = pd.Series({k: each.value for k, each in bradley_terry(*sides, rows.gold).rating.items()})
    print(
        f"Largest gap to evalica: {(theirs - theirs.mean() + 1000 - ours).abs().max():.1e} points"
    )


if __name__ == "__main__":
    parts = {"coverage": coverage, "fairness": fairness, "scale": scale, "evalica": beside_evalica}
    for part in sys.argv[1:] or ["coverage", "fairness", "scale"]:
        parts[part]()
