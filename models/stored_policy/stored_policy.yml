# All that `jurybox route` reads of a results file. A change here is a new format: see docs/contributing.md.
models:
  - name: stored_rule
    description: One row, with the rule that routes. None for a `correct` study.
    data_tests:
      - one_row:
          arguments: {or_none: true}
    columns:
      - name: policy
        data_type: varchar
        description: The policy whose verdicts are routed.
      - name: condition
        data_type: varchar
        description: The condition that answers must come from. Null for `constant`.
      - name: members
        data_type: varchar[]
        description: The judges whose answers it needs, in the order of asking.
      - name: levels_text
        data_type: varchar
        description: The condition's levels, joined by the character 31.
      - name: score
        data_type: varchar
        description: The score that is held against the threshold. Null if no rule could be tried.
      - name: threshold
        data_type: double
        description: The lowest score accepted. Null where `score` is.
      - name: is_certified
        data_type: boolean
        description: Whether anything may be accepted.
      - name: ties
        data_type: varchar
        description: The study's `ties`.
      - name: quorum
        data_type: bigint
        description: The study's `quorum` or, in a sparse crowd, the fewest answers that a certified item had.
      - name: needs_every_member
        data_type: boolean
        description: Whether a missing member sends an item to review.
      - name: is_ordered
        data_type: boolean
        description: Whether the vote takes the median.
      - name: label_separator
        data_type: varchar
        description: The study's `label_separator`.
      - name: random_seed
        data_type: bigint
        description: The seed of the draw for audits.
      - name: confidence_unit
        data_type: integer
        description: What a bare confidence is out of. Null if bare ones cannot be read.
      - name: range_low
        data_type: double
        description: The low end of the study's `range`, if it has one.
      - name: range_high
        data_type: double
        description: The high end.
      - name: pass_number
        data_type: double
        description: The score from which an answer passes.
      - name: needs_both_orders
        data_type: boolean
        description: Whether a pair that lacks an order goes to review.
      - name: side_a
        data_type: integer
        description: The place of a pair's first side on the scale. Null without `order`.
      - name: side_b
        data_type: integer
        description: That of the second.
      - name: labels_as_shown
        data_type: boolean
        description: Whether a swapped row's label must be turned back.
      - name: is_learned
        data_type: boolean
        description: Whether the policy sums `stored_weights` as log odds.

  - name: stored_judges
    description: One row per judge or rater of the study, member or not.
    data_tests:
      - grain:
          arguments: {columns: [judge]}
    columns:
      - name: judge
        data_type: varchar
        description: The judge's name.
      - name: judge_weight
        data_type: decimal(16, 6)
        description: What the judge's vote is multiplied by. Null for a judge that is no member.
      - name: n_members
        data_type: bigint
        description: The number of members. Null for a judge that is none.
      - name: step
        data_type: integer
        description: When a member is asked, from 1. Only a cascade has later steps.
      - name: n_repeats
        data_type: integer
        description: How many calls of a member vote. Only `repeated_judge` takes more than one.

  - name: stored_labels
    description: One row per label of the scale.
    data_tests:
      - grain:
          arguments: {columns: [label_position]}
    columns:
      - name: label
        data_type: varchar
        description: The label.
      - name: label_position
        data_type: integer
        description: Its place on the scale, from 1.

  - name: stored_recodes
    description: One row per recode, the study's own or inferred.
    data_tests:
      - grain:
          arguments: {columns: [from_text]}
    columns:
      - name: from_text
        data_type: varchar
        description: An answer as a file may spell it.
      - name: to_text
        data_type: varchar
        description: The label that it stands for. Empty for a blank.

  - name: stored_track_records
    description: One row per tenth of support and verdict, with how often it was right when the rule was chosen.
    data_tests:
      - grain:
          arguments: {columns: [support_bucket, verdict_position]}
    columns:
      - name: support_bucket
        data_type: integer
        description: The tenth of support, from 0 to 9.
      - name: verdict_position
        data_type: integer
        description: The verdict's place on the scale.
      - name: track_record
        data_type: double
        description: The smoothed share of such verdicts that were right.

  - name: stored_confidences
    description: One row per range of stated confidence. None unless that tells more than the track record does.
    columns:
      - name: confidence_from
        data_type: double
        description: The lowest confidence in the range.
      - name: confidence_to
        data_type: double
        description: The lowest above it.
      - name: factor
        data_type: double
        description: What the odds of the track record are multiplied by.

  - name: stored_cuts
    description: One row per answer that the cut of `best_cut` can overturn. None for any other policy.
    columns:
      - name: answer_position
        data_type: integer
        description: The answer's place on the scale.
      - name: measure
        data_type: varchar
        description: What is cut, `score` or `confidence`.
      - name: cut_at
        data_type: double
        description: The lowest value that is above the cut.
      - name: below_position
        data_type: integer
        description: The place of the verdict below the cut.
      - name: above_position
        data_type: integer
        description: The place of the verdict from the cut on.

  - name: stored_weights
    description: One row per judge, answer and label of a learned policy, and one per label for where it starts. The constant answer has one, for its label.
    columns:
      - name: judge
        data_type: varchar
        description: The member. Null in the row that a label starts from.
      - name: answer_position
        data_type: integer
        description: The answer's place on the scale. Null where `judge` is.
      - name: label_position
        data_type: integer
        description: The place of the label that it backs.
      - name: weight
        data_type: decimal(16, 6)
        description: What it adds to that label's log odds.

  - name: stored_stops
    description: One row per step of a cascade and verdict on which it may stop.
    columns:
      - name: step
        data_type: integer
        description: The step, from 1.
      - name: label_position
        data_type: integer
        description: The verdict's place on the scale.
      - name: score
        data_type: varchar
        description: Either `probability` or `confidence`.
      - name: threshold
        data_type: double
        description: The lowest score at which it stops.
