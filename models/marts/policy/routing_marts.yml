models:
  - name: accept_policy
    description: >-
      One row, with the rule for accepting verdicts unseen and whether it is certified. None for a
      `correct` study.
    data_tests:
      - one_row:
          arguments: {or_none: true}
    columns:
      - name: policy
        description: >-
          The recommended policy if it can be certified, and otherwise the one that the choosing
          third found most promising.
      - name: condition
        description: '{{ doc("condition") }}'
      - name: members
        description: The judges whose answers the rule needs.
      - name: score
        description: >-
          `margin`, `share`, `support`, `probability`, `confidence` or `track_record`. Null if no
          rule could be tried.
      - name: threshold
        description: >-
          The lowest score accepted or, if nothing is certified, the one tried. Null if no rule
          could be tried.
      - name: is_certified
        description: Whether the accepted items, together, are shown to reach the target.
      - name: target_accuracy
        description: The accuracy to reach, as a fraction.
      - name: n_choosing
        description: The number of items in the third of clusters that chose the rule.
      - name: n_checking
        description: The number of items in the other clusters, which checked it.
      - name: n_items
        description: The number of checking items that meet the threshold.
      - name: n_correct
        description: The number of those with the right verdict.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`. Null if there are none.
      - name: accuracy_low
        description: >-
          The one-sided Clopper-Pearson bound at `confidence_level`, on the effective sample size.
          Null where `accuracy` is.
      - name: coverage
        description: The share of checking items accepted. 0 if nothing is certified.
      - name: best_target
        description: >-
          If nothing is certified, the highest target, in hundredths, that would have been.
          Otherwise null.
      - name: n_more_items
        description: >-
          If nothing is certified, roughly how many more labelled items would do it at this
          accuracy. Null if more would not help.
      - name: note
        description: '{{ doc("note") }}'
      - name: best_target_coverage
        description: >-
          The share of checking items that would have been accepted at `best_target`. Null where
          that is.
      - name: recommended_outcome
        description: >-
          How the recommended policy fared: `first choice` if the choosing third picked it too,
          `passed` or `failed` if it was tested at a stricter level, and `not tried` if that third
          gave it no prospect.

  - name: accept_rules
    description: One row per label among the checking items, with what the rule accepts and loses.
    data_tests:
      - grain:
          arguments: {columns: [verdict]}
    columns:
      - name: verdict
        description: The label.
      - name: n_verdicts
        description: The number of checking items given this verdict.
      - name: n_accepted
        description: The number of them accepted.
      - name: n_correct
        description: The number accepted and right.
      - name: coverage
        description: >-
          `n_accepted` over `n_verdicts`. Null if no item has this verdict.
      - name: accuracy
        description: >-
          `n_correct` over `n_accepted`. Not certified label by label. Null if none is accepted.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: lowest_accepted_score
        description: The lowest score among those accepted. Null if none is.
      - name: true_labels_lost
        description: >-
          The golds of the items wrongly accepted under this verdict, with their counts. Null if
          there are none.
      - name: n_gold
        description: The number of checking items whose gold is this label.
      - name: n_lost
        description: The number of them accepted under another verdict, which nobody would then see.
      - name: loss_rate
        description: >-
          `n_lost` over `n_gold`. Null if no item has this gold.
      - name: note
        description: '{{ doc("note") }}'

  - name: routed_items
    description: One row per item without gold, with its route.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: verdict
        description: The routing policy's verdict. Null if it reached none.
      - name: route
        description: >-
          `accept` or `review`.
      - name: reason
        description: Why, in words.
      - name: is_audit
        description: >-
          True for a repeatable one in twenty of the accepted items, to be checked by a person
          anyway.
      - name: score_value
        description: The item's value of the rule's score. Null if it has none.
      - name: share
        description: >-
          The verdict's weight over that of all the members' valid votes, or a learned policy's
          probability for it. 0 with no verdict.
      - name: next_judge
        description: The judge to ask next, where a cascade passes the item on. Otherwise null.

  - name: accept_curve
    description: >-
      One row per threshold that a checking item reaches, for the policy and score of
      `accept_policy`. It describes; only the rule's own threshold is certified.
    data_tests:
      - grain:
          arguments: {columns: [threshold]}
    columns:
      - name: threshold
        description: >-
          The lowest score taken: a hundredth, or a percentile of the choosing items.
      - name: n_items
        description: >-
          The number of checking items at or above it that nothing else sends to review.
      - name: n_correct
        description: The number of them with the right verdict.
      - name: coverage
        description: >-
          `n_items` over all checking items.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
