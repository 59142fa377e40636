"""What does choosing the items to label gain, and do corrected scores hold on a real study?

python benchmarks/labelling.py [RUNS]      simulated, with a known truth
python benchmarks/labelling.py FOLDER      a study whose study.yml has systems and scores by raters
"""

import itertools
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from corrected_scores import (
    SIZE,
    World,
    averaged,
    covers,
    draw,
    simulate,
    summary,
    table,
    width,
)

from jurybox.stats.corrected import corrected_difference
from jurybox.stats.sampling import (
    label_chances,
    label_priorities,
    labels_for_width,
    systematic_draw,
)
from jurybox.stats.weighting import weigh

# The labels that each round asks for, over two systems. A plan's first round is random, or else
# knows only the judge's answers.
PLANS = {"random": (300,), "one round": (300,), "three rounds": (100, 100, 100)}


def sampled(world: World, plan: str, rng: np.random.Generator) -> np.ndarray:
    """Return the labels' weights after a plan's rounds."""
    shape = world.gold.shape
    of_system, of_item = np.indices(shape).reshape(2, -1)
    chances, rounds, weights = np.full(shape, np.nan), np.full(shape, np.nan), np.zeros(shape)
    for number, n in enumerate(PLANS[plan]):
        if number:
            means = np.array([[each.score.value] for each in world.scores(weights)])
            priorities = label_priorities(means + world.predicted(weights), is_rate=True)
        elif plan == "one round":
            judged = np.nanmean(world.features, axis=(1, 2))[:, None]
            priorities = label_priorities(judged + world.predicted(weights), is_rate=True)
        else:
            priorities = np.ones(shape)
        systems, items = np.nonzero(np.isnan(rounds))
        items = items[np.argsort(systems + rng.random(len(items)))]
        offered = label_chances(priorities[systems, items], systems, (chances > 0).sum(axis=1), n)
        taken = systematic_draw(offered, rng.random())
        chances[systems[taken], items[taken]] = offered[taken]
        rounds[systems[taken], items[taken]] = number
        no_traits, clusters = np.zeros((0, rounds.size), bool), world.clusters[of_item]
        found = weigh(rounds.ravel(), chances.ravel(), no_traits, clusters, of_system)
        weights = found.weights.reshape(shape)
    return weights


def sampling(
    rates: tuple[float, float], judges: tuple[str, int], plan: str, n_runs: int
) -> pd.Series:
    """Two systems answer 1,000 items in clusters, and share 300 labels."""
    rng = np.random.default_rng(0)

    def run() -> dict[str, float]:
        world = simulate(rates, judges[0], 1_000, rng, size=SIZE, n_judges=judges[1])
        scores = world.scores(sampled(world, plan, rng))
        difference = corrected_difference(*scores)
        found = summary(world, scores)
        return {
            "score": found["score"],
            "width": found["width"],
            "difference": covers(difference, rates[1] - rates[0]),
            "its width": width(difference),
        }

    return averaged(run, n_runs)


def planning(outcome: float | str, judge: str, size: int, n_runs: int) -> pd.Series:
    """With 100 labels of 3,000 items, ask for .6 of the width, and label as many as it says."""
    rng = np.random.default_rng(0)

    def run() -> float:
        world, order = simulate((outcome,), judge, 3_000, rng, size=size), rng.permutation(3_000)
        (first,) = world.scores(1.0 * (order < 100)[None])
        wanted = 0.6 * width(first.score)
        n = labels_for_width(width(first.score), wanted, 100, first.effective_labels, 3_000)
        return width(world.scores(1.0 * (order < n)[None])[0].score) / wanted if n else np.nan

    found = pd.Series([run() for _ in range(n_runs)])
    return pd.concat([found.quantile([0.1, 0.5, 0.9]), pd.Series({"none": found.isna().mean()})])


def real_study(folder: Path) -> World:
    """Gold is the raters' mean, and the truth is its mean over all of a system's items."""
    study = yaml.safe_load((folder / "study.yml").read_text())
    judgments, items = (
        (pd.read_parquet if name.endswith(".parquet") else pd.read_csv)(folder / name)
        for name in (study["judgments"], study["items"])
    )
    keys = [study["system"], *(key for key in study["item"] if key != study["system"])]
    items = items.sort_values(keys).set_index(keys, drop=False)
    answers = judgments.set_index([*keys, study["judge"], *study["factors"]])[study["label"]]
    features = answers.where(answers.between(*study["range"]))
    features = features.unstack([study["judge"], *study["factors"]]).reindex(items.index)
    shape = (items[study["system"]].nunique(), -1)
    gold = items[study["gold"]].mean(axis=1).to_numpy().reshape(shape)
    clusters = pd.factorize(items[study["cluster"]])[0].reshape(shape)
    if not (clusters == clusters[0]).all():
        raise SystemExit("Every system must have answered the same items.")
    features = features.to_numpy().reshape(*gold.shape, -1)
    return World(gold, features, clusters[0], gold.mean(axis=1), is_rate=False)


def real(world: World, n_runs: int = 200) -> None:
    rng, n_clusters = np.random.default_rng(0), world.clusters.max() + 1

    def tenth(design: str, n_runs: int) -> pd.Series:
        def run() -> dict[str, float]:
            if design == "by item":
                weights = draw(world, design, round(len(world.clusters) / 10), rng)
            else:
                taken = rng.choice(n_clusters, round(n_clusters / 10), replace=False)
                weights = np.zeros(world.gold.shape) + np.isin(world.clusters, taken)
            scores = world.scores(weights)
            pairs = itertools.combinations(zip(scores, world.truth, strict=True), 2)
            held = [covers(corrected_difference(a, b), y - x) for (a, x), (b, y) in pairs]
            errors = np.array([(s.score.value, s.gold_only.value) for s in scores]).T - world.truth
            return (
                summary(world, scores)
                | {"difference": np.mean(held)}
                | dict(zip(("error", "error alone"), abs(errors).mean(axis=1), strict=True))
                | {f"system {i}": covers(s.score, world.truth[i]) for i, s in enumerate(scores)}
            )

        means = averaged(run, n_runs)
        own = means.filter(like="system")
        return pd.concat([means.drop(own.index), pd.Series({"worst system": own.min()})])

    table(tenth, "labels", [("by item",), ("by cluster",)], n_runs)
    errors = abs(np.nanmean(world.features, axis=1) - world.truth[:, None]).mean(axis=0)
    pooled = abs(np.nanmean(world.features, axis=(1, 2)) - world.truth).mean()
    print(
        f"\nMean absolute error of a system's score by the raw judges: {errors.min():.3f} to "
        f"{errors.max():.3f}, median {np.median(errors):.3f}, and {pooled:.3f} for their mean"
    )


def main(n_runs: int) -> None:
    for measure, names, axes in (
        (
            sampling,
            "rates judges plan",
            ([(0.8, 0.8), (0.5, 0.95)], [("strong", 1), ("weak", 5)], PLANS),
        ),
        (planning, "outcome judge size", ([0.5, 0.9, "even"], ["strong", "weak"], [1, SIZE])),
    ):
        table(measure, names, list(itertools.product(*axes)), n_runs)


if __name__ == "__main__":
    argument = sys.argv[1] if sys.argv[1:] else "1000"
    if argument.isdigit():
        main(int(argument))
    else:
        real(real_study(Path(argument)))
