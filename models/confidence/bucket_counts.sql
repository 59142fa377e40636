-- The jury's verdicts that have gold, in tenths of each confidence score.
with verdicts as (
    {{ scored_verdicts(ref('jurybox', 'jury_outcomes'), 'condition') }}
)

{{ bucket_sums('verdicts', 'condition') }}
