models:
  - name: slices
    description: One row per slice and value, with its scored items.

  - name: slice_items
    description: One row per slice value and scored item.

  - name: jury_vote_counts
    description: >-
      One row per condition, item and label given. A null label stands for the failed answers.

  - name: jury_decisions
    description: One row per condition and item, with the full jury's verdict.

  - name: jury_outcomes
    description: One row per condition and item with gold, with the verdict scored.

  - name: jury_slice_counts
    description: One row per condition and slice value, with the jury's totals by kind of cluster.

  - name: judge_slice_counts
    description: One row per condition, judge and slice value, with the sums over clusters.

  - name: judge_confusion_counts
    description: One row per condition, judge, gold and answer.

  - name: signal_items
    description: One row per item with both gold and a signal.

  - name: panel
    description: One row per condition and judge.
