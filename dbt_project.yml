name: jurybox
profile: jurybox
require-dbt-version: [">=1.11.16", "<1.13.0"]

# The overview page would replace a host's own, so it is found only under this project's profile.
docs-paths: [models, "{{ 'docs/dbt' if target is defined and target.profile_name == 'jurybox' else 'macros' }}"]
test-paths: [tests/dbt]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false
  version_check: false

vars:
  # The bundled study, whose data is simulated. The keys are those of a study file
  # (docs/your-data.md). `jurybox build`, `--vars` and a host project each replace the whole map.
  study:
    name: Simulated sentence pairs
    judgments: seeds/judgments.csv
    items: seeds/items.csv
    item: item_id
    judge: model
    label: judgment
    gold: true_level
    cluster: s1
    factors: [rubric, anchor_shown]
    condition_names:
      rubric=0, anchor_shown=0: A baseline
      rubric=1, anchor_shown=0: B rubric
      rubric=0, anchor_shown=1: C anchor
      rubric=1, anchor_shown=1: D rubric + anchor
    slices: [domain]
    show: [s1, s2]
    scale: [1, 2, 3, 4, 5]
    ordered: true
    signal: cosine

on-run-start: "{{ jurybox.mark_unfinished() }}"
on-run-end: "{{ jurybox.check_grains(results) }}{{ jurybox.stamp_models(results) }}"

seeds:
  jurybox:
    +schema: raw

models:
  jurybox:
    # No views: a view remembers the database's file name and breaks when the file is renamed.
    +materialized: table
    staging:
      +schema: staging
    checks:
      +schema: staging
    core:
      +schema: core
    accuracy: &topic
      +schema: topics
    agreement: *topic
    catching: *topic
    comparisons: *topic
    confidence: *topic
    policy: *topic
    acceptance: *topic
    recommendation: *topic
    raters: *topic
    scores: *topic
    orders: *topic
    repeats: *topic
    systems: *topic
    battles: *topic
    families: *topic
    stored_policy:
      +schema: stored_policy
      +contract: {enforced: true}
    marts:
      +persist_docs: {relation: true, columns: true}
