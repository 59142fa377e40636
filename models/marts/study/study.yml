models:
  - name: study_items
    description: One row per judged item, with a column for each of the study's `slices` and `show`.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: gold
        description: '{{ doc("gold") }}'
      - name: cluster_id
        description: >-
          The group of items that this one belongs with. Its own id if the study has no `cluster`.
      - name: difficulty
        description: The band of the item's gold. Null without gold, or if no band holds that label.
      - name: signal
        description: The study's `signal` for the item. Null if absent or not a number.
      - name: is_gold_corrected
        description: Whether `gold_corrections` gives or confirms the gold.
      - name: gold_score
        description: >-
          The gold as a number, with `range` or on an ordered scale of numbers. Otherwise null.
      - name: label_weight
        description: >-
          How much the item counts in rates and fits. The mean is 1, and an item that was less likely to be
          labelled weighs more. Null without gold.
      - name: label_origin
        description: >-
          Where its first label came from: `gold` for the study's own, or `sample`, `queue`, `audit`, `review` or
          `correction`. Null without gold.
      - name: is_reviewed
        description: Whether a blind review has labelled it again.
      - name: replaced_gold
        description: >-
          The gold that a correction without a chance replaced, which certificates and floors still heed.
          Otherwise null.
      - name: replaced_gold_score
        description: That gold as a number, where `gold_score` has one.

  - name: labels
    description: One row per label of the scale.
    data_tests:
      - grain:
          arguments: {columns: [label]}
    columns:
      - name: label
        description: The label, spelled as in `scale` or else as in gold.
      - name: label_position
        description: >-
          Its place on the scale, from 1. Errors on an ordered scale are counted in these steps.
      - name: difficulty
        description: The band of items with this gold. Null if no band holds it.
      - name: n_items
        description: The number of items with this gold.
      - name: is_to_catch
        description: Whether it is one of the labels to catch.

  - name: data_issues
    description: One row per kind of problem found in the input.
    data_tests:
      - grain:
          arguments: {columns: [rule]}
    columns:
      - name: severity
        description: >-
          `warning` or `info`. An `error` stops the build before this table is made.
      - name: rule
        description: The kind of problem, such as `off_scale_answer`.
      - name: n_rows
        description: The number of input rows affected. 0 for a problem of the study as a whole.
      - name: message
        description: The file, the first rows, the cause and what to do.
      - name: is_doubt
        description: Whether it could change the conclusions, so that the findings open with it.

  - name: run_info
    description: One row, with the build's size, settings and inputs.
    data_tests: [one_row]
    columns:
      - name: jurybox_version
        description: The release that made this file.
      - name: format_version
        description: The layout of this file.
      - name: kind
        description: >-
          `judges`, or `filing` for a filing backtest.
      - name: n_judgments
        description: The number of answers asked for, with exact repeats counted once.
      - name: n_failed
        description: The number of them that are blank or off the scale.
      - name: n_judges
        description: The number of judges.
      - name: n_conditions
        description: The number of conditions.
      - name: n_items
        description: The number of judged items.
      - name: n_scored_items
        description: The number of them with gold, or all of them in a `correct` study.
      - name: n_clusters
        description: '{{ doc("n_clusters") }}'
      - name: is_simulated
        description: >-
          True if every item id starts with `simulated_`, as the bundled simulated data's do.
      - name: has_labels
        description: False for a study with only a `correct` column.
      - name: is_scale_inferred
        description: True if the study has no `scale` key, so that the scale came from the data.
      - name: is_ordered
        description: True if the jury takes the median, false if the plurality.
      - name: ties
        description: >-
          What a tie gives: `abstain`, `lower` or `higher`.
      - name: quorum
        description: The fewest valid votes for a verdict.
      - name: target_accuracy
        description: The accuracy that accepted verdicts must be shown to reach, as a fraction.
      - name: min_effect
        description: The smallest difference in accuracy that matters, as a fraction.
      - name: confidence_level
        description: The level of every interval, and one minus that of every test.
      - name: power
        description: The chance of detecting `min_effect` that sample sizes aim for.
      - name: n_resamples
        description: The number of draws in each bootstrap and simulation.
      - name: random_seed
        description: The seed of the draws and the folds.
      - name: study_json
        description: The study's keys that differ from their defaults, less its name, as JSON.
      - name: input_hashes
        description: Each input file that has rows and its SHA-256, as JSON.
      - name: tolerance
        description: The accuracy that may be given up for a cheaper policy, as a fraction.
      - name: name
        description: The study's `name`.
      - name: run_id
        description: An id that no other build has.
      - name: built_at
        description: >-
          When the build ran, in UTC. This, `run_id` and `name` are all that can differ between two
          builds of one study.
      - name: is_stale
        description: >-
          True while a dbt run is under way, and after one that failed or left a mart out of date.
          No mart should then be relied on. Always false after `jurybox build`.

  - name: filing_summary
    description: One row, with the size of a filing backtest's archive. None for other studies.
    data_tests:
      - one_row:
          arguments: {or_none: true}
    columns:
      - name: replay_from
        description: The first day replayed, as YYYY-MM-DD in UTC.
      - name: n_documents
        description: The number of documents in the archive.
      - name: n_replayed
        description: The number filed from that day on, which are the study's items.
      - name: n_name_only
        description: The number in the archive with no text besides their name.
      - name: n_unreadable
        description: The number of those whose file should have had text but could not be read.
      - name: n_folders
        description: The number of folders in the archive.
      - name: n_folders_in_use
        description: The number that a replayed document went to.

  - name: condition_levels
    description: One row per condition and factor. None for a study without factors.
    data_tests:
      - grain:
          arguments: {columns: [condition, factor]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: factor
        description: A column from the study's `factors`.
      - name: level
        description: Its level in this condition.
      - name: level_position
        description: The level's place in the factor's order. The baseline is 1.

  - name: judgment_details
    description: >-
      One row per judgment, for drilling down, with a `slice_` column for each slice and a `factor_`
      column for each factor.
    data_tests:
      - grain:
          arguments: {columns: [condition, item_id, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: label
        description: >-
          The answer, as spelled on the scale; with `order`, the judge's verdict from both orders.
          Null if it failed or they disagree, and where there is no scale.
      - name: failed_text
        description: What the file held for an off-scale answer. Otherwise null.
      - name: is_failed
        description: Whether the answer is blank or off the scale.
      - name: is_correct
        description: Whether the answer is right. False if it failed, null without gold.
      - name: weight
        description: The vote's weight. 1 without `weight`; can be null for a failed answer.
      - name: confidence
        description: The judge's own confidence, from 0 to 1. Null if absent or invalid.
      - name: cost
        description: The answer's price. Null if absent or invalid.
      - name: jury_verdict
        description: The jury's verdict on the item under this condition. Null if it reached none.
      - name: is_jury_correct
        description: Whether that verdict is right. Null without gold or without a jury.
      - name: cluster_id
        description: The item's cluster.
      - name: gold
        description: '{{ doc("gold") }}'
      - name: difficulty
        description: The band of the item's gold. Null if it has none.
      - name: score
        description: >-
          The answer as a number, with `range` or on an ordered scale of numbers. Otherwise null.
      - name: reasoning
        description: The judge's own explanation. A pair has the original order's first. Null without `reasoning`.
