"""How often is a rule certified that misses its target? Simulated, with a known truth.

    python benchmarks/false_certificates.py [RUNS]

Three scores compete. Under each, accuracy rises with the score to a ceiling just under the target,
so every certificate is false. With a ceiling above it, the same runs show how often a true one is won.
"""

import sys

import numpy as np
import pandas as pd
from scipy import special

from jurybox.stats import ClusterSums
from jurybox.stats.certify import Candidate, certified_accuracy, certify, lower_bound

TARGET = 0.9


def accuracy_at(score: np.ndarray, ceiling: float) -> np.ndarray:
    return ceiling - 0.4 * np.maximum(0.4 - score, 0)


def sums_by_step(
    steps: np.ndarray, right: np.ndarray, cluster: np.ndarray
) -> dict[float, ClusterSums]:
    counts = np.zeros((2, 101, cluster.max() + 1))
    np.add.at(counts[0], (steps, cluster), 1)
    np.add.at(counts[1], (steps, cluster), right)
    m, y = counts[:, ::-1].cumsum(axis=1)[:, ::-1]
    totals = np.array([term.sum(axis=1) for term in (m, y, m * m, m * y, y * y)])
    return {step / 100: ClusterSums(*totals[:, step]) for step in np.unique(steps)}


def measure(
    n_clusters: int, clustered: bool, ceiling: float, n_runs: int, seed: int = 0
) -> pd.Series:
    """Return how often each way of picking a threshold claims the target."""
    rng = np.random.default_rng(seed)

    def run() -> dict[str, bool]:
        sizes = np.ceil(rng.lognormal(1.2, 1, n_clusters)) if clustered else np.ones(n_clusters)
        cluster = np.repeat(np.arange(n_clusters), sizes.astype(int))
        latent = (rng.normal(size=n_clusters)[cluster] + rng.normal(size=len(cluster))) / np.sqrt(2)
        signal = rng.random(len(cluster))
        right = latent < special.ndtri(accuracy_at(signal, ceiling))
        first = cluster < n_clusters // 3

        candidates, by_eye = [], False
        for noise in (0, 0.1, 0.3):
            steps = (100 * np.clip(signal + rng.normal(0, noise, len(signal)), 0, 1)).astype(int)
            halves = (
                sums_by_step(steps[part], right[part], cluster[part]) for part in (first, ~first)
            )
            candidates.append(Candidate("policy", f"noise {noise}", 1, *halves))
            everything = sums_by_step(steps, right, cluster).values()
            by_eye |= any(s.n_items >= 30 and s.n_correct >= TARGET * s.n_items for s in everything)
        certificate = certify(candidates, first.sum(), (~first).sum(), target=TARGET, level=0.95)
        return {
            "certified": bool(certificate and certificate.is_certified),
            "point estimate": by_eye,
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def with_a_lucky_recommendation(n_items: int, n_policies: int, n_runs: int) -> pd.Series:
    """Return how often a certificate is false when the recommended policy is the luckiest of several.

    The policies err independently, which is the worst case, and each is 89.9% right at best.
    """
    rng, cluster = np.random.default_rng(0), np.arange(n_items)
    first = cluster < n_items // 3

    def run() -> dict[str, bool]:
        steps = rng.integers(100, size=(n_policies, n_items))
        right = rng.random(steps.shape) < accuracy_at(steps / 100, 0.899)
        candidates = [
            Candidate(
                str(policy),
                "score",
                1,
                *(
                    sums_by_step(steps[policy, part], right[policy, part], cluster[part])
                    for part in (first, ~first)
                ),
                panel=str(policy),
            )
            for policy in range(n_policies)
        ]
        options = {"target": TARGET, "level": 0.95, "recommended": str(right.sum(axis=1).argmax())}
        certificate = certify(candidates, first.sum(), (~first).sum(), **options)
        return {"certified": bool(certificate and certificate.is_certified)}

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def with_wrong_clusters(
    n_clusters: int, size: int, truth: float, share_wrong: float, n_runs: int
) -> pd.Series:
    """Return how often one test passes when some clusters are wholly wrong and the rest err item by item."""
    rng = np.random.default_rng(0)

    def run() -> dict[str, bool]:
        right = rng.binomial(size, truth / (1 - share_wrong), n_clusters)
        sums = ClusterSums.of(size, right * (rng.random(n_clusters) >= share_wrong))
        unpadded = lower_bound(sums.n_correct / sums.n_items, sums.effective_size, 0.95)
        return {
            "certified": certified_accuracy(sums, 0.95) >= TARGET,
            "without the added cluster": unpadded >= TARGET,
        }

    return pd.DataFrame([run() for _ in range(n_runs)]).mean()


def main(n_runs: int) -> None:
    layouts = [(300, False), (1500, False), (60, True), (300, True)]
    for ceiling, runs in ((0.899, n_runs), (0.97, n_runs // 4)):
        print(f"\nHighest true accuracy {ceiling}, target {TARGET}, {runs} runs a row")
        rows = {
            f"{n} {'unequal clusters' if clustered else 'items'}": measure(
                n, clustered, ceiling, runs, seed
            )
            for seed, (n, clustered) in enumerate(layouts)
        }
        print(pd.DataFrame(rows).T.round(3).to_string(), flush=True)
    print(f"\nThe luckiest of several policies is recommended, {n_runs} runs a row")
    rows = {
        f"{n} items, {policies} policies": with_a_lucky_recommendation(n, policies, n_runs)
        for n in (300, 1500)
        for policies in (2, 6)
    }
    print(pd.DataFrame(rows).T.round(3).to_string(), flush=True)
    for truth, share_wrong in ((0.899, 0.06), (0.97, 0.01)):
        print(
            f"\nTrue accuracy {truth}, {share_wrong:.0%} of clusters wholly wrong, {n_runs} runs a row"
        )
        rows = {
            f"{n} clusters of {size}": with_wrong_clusters(n, size, truth, share_wrong, n_runs)
            for n in (40, 100, 300)
            for size in (3, 6, 20)
        }
        print(pd.DataFrame(rows).T.round(3).to_string(), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)
