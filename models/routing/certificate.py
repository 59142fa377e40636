from typing import Any

from jurybox.engine.frames import one_row, rows, to_table
from jurybox.stats import ClusterSums
from jurybox.stats.certify import Candidate, Certificate, certify


def model(dbt: Any, session: Any) -> Any:
    settings, sizes = (
        one_row(dbt.ref("jurybox", "settings")),
        one_row(dbt.ref("jurybox", "certifying_sizes")),
    )
    candidates = [
        Candidate(
            row.policy,
            row.score,
            row.n_members,
            choosing={each["threshold"]: ClusterSums(**each["sums"]) for each in row.choosing},
            checking={
                each["threshold"]: ClusterSums(**each["sums"]) for each in row.checking or []
            },
            n_expected={each["threshold"]: each["n_expected"] for each in row.choosing},
            panel=row.panel,
            is_learned=row.is_learned,
        )
        for row in rows(dbt.ref("jurybox", "candidate_counts").order("preference"))
        if row.choosing and sizes.n_checking
    ]
    options = {"target": settings.target_accuracy, "level": settings.confidence_level}
    certificate = certify(
        candidates,
        sizes.n_choosing,
        sizes.n_checking,
        recommended=sizes.recommended_policy,
        **options,
    )
    return to_table([certificate] if certificate else [], Certificate)
