from typing import Any

from jurybox.engine.certifying import Certificate, certificate
from jurybox.engine.frames import one_blas_thread, rows, to_table


def model(dbt: Any, session: Any) -> Any:
    verdicts = dbt.ref("jurybox", "candidate_verdicts").df()
    with one_blas_thread():
        found = [
            certificate(terms.policy, verdicts[verdicts.policy == terms.policy], terms)
            for terms in rows(dbt.ref("jurybox", "certifying_terms"))
        ]
    return to_table(found, Certificate)
