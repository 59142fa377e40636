models:
  - name: candidate_verdicts
    description: One row per policy and item with gold as held out, and one as refitted on all the labels.

  - name: certifying_terms
    description: One row per policy, with what its certificate needs to know of the study.

  - name: certificates
    description: >-
      One row per policy, with the share that it is forecast to accept and the outcome of its test. The
      recommendation reads only the forecasts, and only the recommended policy's outcome is used.
