models:
  - name: judge_stability
    description: >-
      One row per condition and judge, with how often asking again changes its answer or fails. None without
      `repeat`.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_items
        description: The number of items that it was asked about more than once.
      - name: calls_per_item
        description: The mean number of calls on those items.
      - name: flip_rate
        description: >-
          The chance that two valid calls on one item differ. With `pass_at`, that one passes and the other
          fails.
      - name: flip_rate_low
        description: '{{ doc("low") }}'
      - name: flip_rate_high
        description: '{{ doc("high") }}'
      - name: n_flipping
        description: The number of items on which any two valid calls differ.
      - name: score_sd
        description: The standard deviation of one item's scores from call to call. Null unless answers are numbers.
      - name: failure_rate
        description: The share of all its calls that gave no valid answer.
      - name: failure_rate_low
        description: '{{ doc("low") }}'
      - name: failure_rate_high
        description: '{{ doc("high") }}'
      - name: retry_success_rate
        description: How often the call after a failed one was valid. Null if there was no such call.
      - name: note
        description: '{{ doc("note") }}'

  - name: repeat_curve
    description: >-
      One row per condition, judge and number of calls, with what a vote of that many gives, or their mean
      with `range`. It averages over every way to pick them from an item's first ten calls, and a tie is drawn
      by lot.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge, n_calls]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: n_calls
        description: The number of calls that vote. A failed one is paid for, but is no vote.
      - name: n_items
        description: The number of items that had enough calls for every point of this curve.
      - name: n_labelled
        description: The number of those with gold.
      - name: accuracy
        description: The share of verdicts that are right. Null without gold, and with `range` but no `pass_at`.
      - name: accuracy_low
        description: '{{ doc("low") }}'
      - name: accuracy_high
        description: '{{ doc("high") }}'
      - name: gain
        description: The accuracy less that of one call. Null for one call.
      - name: gain_low
        description: '{{ doc("low") }}'
      - name: gain_high
        description: '{{ doc("high") }}'
      - name: catch_rate
        description: The share of the items to catch that the vote flags. Null without labels to catch.
      - name: false_alarm_rate
        description: The share of the other items that it flags or leaves without a verdict.
      - name: pearson
        description: The correlation of the mean score with gold. Null without `range`.
      - name: mean_absolute_error
        description: The mean score's distance from gold, without calibration. Null without `range`.
      - name: flip_rate
        description: >-
          The chance that two such votes on one item differ. It needs no gold, but twice as many calls, and is
          null otherwise.
      - name: score_sd
        description: The standard deviation of the mean score from one set of calls to the next. Null without `range`.
      - name: cost_per_item
        description: What the calls cost. Null without `cost` or `prices`.
      - name: note
        description: '{{ doc("note") }}'

  - name: unstable_items
    description: >-
      One row per condition, judge and item on which valid calls differ, the least stable first.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge, item_id]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: item_id
        description: '{{ doc("item_id") }}'
      - name: instability_rank
        description: The item's place among this judge's, from 1 for the least stable.
      - name: n_calls
        description: The number of calls.
      - name: n_failed
        description: The number of those that gave no valid answer.
      - name: flip_rate
        description: The share of pairs of valid calls that differ.
      - name: score_sd
        description: The standard deviation of the scores. Null unless answers are numbers.
      - name: answers
        description: The answers, in the order of the calls.
      - name: gold
        description: The item's gold, if it has one.
