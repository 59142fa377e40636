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
        description: The recommended policy.
      - name: condition
        description: '{{ doc("condition") }}'
      - name: members
        description: The judges whose answers the rule needs.
      - name: score
        description: >-
          `probability` for a learned policy and `track_record` for a plain one. Null if no rule could be tried.
      - name: threshold
        description: >-
          The lowest score accepted or, if nothing is certified, the one tried. Null if no rule
          could be tried.
      - name: is_certified
        description: Whether the accepted items, together, are shown to reach the target, with no `veto`.
      - name: target_accuracy
        description: The accuracy to reach, as a fraction.
      - name: n_choosing
        description: The number of labelled items, on which the rule was fitted.
      - name: n_checking
        description: The number of them that checked it, each while held out. At most 50,000.
      - name: n_items
        description: The number of the surest held-out verdicts that the test took in.
      - name: n_correct
        description: The number of those with the right verdict.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`. Null if there are none.
      - name: accuracy_low
        description: >-
          The one-sided Clopper-Pearson bound at the level of the certificate's test, on the effective sample size.
          Null where `accuracy` is.
      - name: coverage
        description: The share of those labelled items that the rule accepts. 0 if nothing is certified.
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
          `passed`, `failed`, or `not tried` if there was no rule to test.
      - name: veto
        description: >-
          Why the rule is not certified whatever its bound: `accuracy fell`, `one slot`,
          `one gold label`, `no labels` or `split items`. Null if nothing vetoes it.
      - name: n_veto_items
        description: >-
          The number of accepted checking items that the veto rests on: the latest, or those with the
          better answer in the rarer slot. Null if there are none.
      - name: veto_accuracy
        description: The share of those with the right verdict.
      - name: required_accuracy
        description: The accuracy that was tested for. With labels to catch it is at least the constant answer's.
      - name: max_miss_rate
        description: The largest share of the items to catch that the rule may let through. Null if there are none to catch.
      - name: n_to_catch
        description: The number of held-out items to catch. Null if there are none, or no rule was tried.
      - name: n_missed
        description: The number of them that the test accepted as something else.
      - name: miss_rate
        description: >-
          `n_missed` over `n_to_catch`.
      - name: miss_rate_high
        description: Its one-sided upper bound, which a certificate needs to be within `max_miss_rate`.

  - name: accept_rules
    description: One row per label among the held-out items, with what the rule accepts and loses.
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
        description: The lowest score that the rule accepts for this verdict. Null if it accepts none.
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
      - name: rule_coverage
        description: The share of the clean verdicts with this label that the rule accepts, as refitted on all the labels.
      - name: lowest_accepted_share
        description: The lowest share of the vote among those. Null if there are none.
      - name: lowest_accepted_confidence
        description: The lowest stated confidence among them. Null unless the rule uses stated confidence.

  - name: routed_items
    description: One row per item without gold, with its route.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: verdict
        description: The recommended policy's verdict. Null if it reached none.
      - name: route
        description: >-
          `accept` or `review`.
      - name: reason
        description: Why, in words.
      - name: is_audit
        description: >-
          True for a repeatable one in twenty of the accepted items, to be checked by a person
          anyway. They are drawn afresh after each round of queue or audit labels.
      - name: score_value
        description: The item's value of the rule's score. Null if it has none.
      - name: share
        description: >-
          The verdict's weight over that of all the members' valid votes, or a learned policy's
          probability for it. 0 with no verdict.
      - name: next_judge
        description: The judge to ask next, where a cascade passes the item on. Otherwise null.
      - name: label_probability
        description: >-
          The chance that the item had of being put before a person: 1 in the queue, and 0.05 for
          every accepted item, whether or not the audit drew it.

  - name: accept_curve
    description: >-
      One row per step of the surest held-out verdicts, for the policy and score of
      `accept_policy`. It describes; only the rule's own threshold is certified.
    data_tests:
      - grain:
          arguments: {columns: [threshold]}
    columns:
      - name: threshold
        description: >-
          The threshold at which the rule would accept about as many items.
      - name: n_items
        description: >-
          The number of held-out verdicts that the step takes in.
      - name: n_correct
        description: The number of them with the right verdict.
      - name: coverage
        description: >-
          `n_items` over all checking items.
      - name: accuracy
        description: >-
          `n_correct` over `n_items`.
