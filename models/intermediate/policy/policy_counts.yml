models:
  - name: folds
    description: One row per item with gold, with its cluster's fold.

  - name: splits
    description: One row per split and fold that trains it.

  - name: sampled_votes
    description: >-
      One row per judgment on the sampled items, which are all items with gold in all but the
      largest studies.

  - name: choosing_items
    description: One row per condition that a policy may pick and item that it is ranked on.

  - name: judge_ranks
    description: One row per split, condition and judge, with its standing in the training folds.

  - name: candidate_members
    description: One row per split, policy, condition and member.

  - name: chosen_members
    description: One row per split, policy and member, under the condition that trained best.

  - name: policies
    description: One row per policy on the leaderboard.

  - name: constant_answers
    description: One row per split, with the most common gold in its training folds.

  - name: policy_outcomes
    description: One row per policy and held-out item that a member was asked.

  - name: policy_counts
    description: One row per policy, with the sums over held-out clusters.

  - name: policy_pair_counts
    description: One row per pair of policies, with its kinds of cluster.

  - name: policy_standings
    description: One row per scored policy, with its price and what beats it.

  - name: panel_size_counts
    description: One row per condition and panel size, with the sums over held-out clusters.

  - name: judge_drop_counts
    description: One row per condition and compared judge, with its kinds of cluster.

unit_tests:
  - name: with_time_no_fold_trains_on_a_later_one
    model: splits
    given:
      - input: ref('settings')
        rows: [{has_time: true}]
      - input: ref('folds')
        rows: [{fold: 1}, {fold: 2}]
    expect:
      rows: [{split: fold 2, fold: 1}, {split: all, fold: 1}, {split: all, fold: 2}]

  - name: the_cheapest_policy_that_no_dearer_one_beats_is_recommended
    model: policy_standings
    given:
      - input: ref('settings')
        rows: [{confidence_level: 0.95}]
      - input: ref('policies')
        rows: [{policy_key: 1, policy: cheap}, {policy_key: 2, policy: fair}, {policy_key: 3, policy: dear}]
      - input: ref('policy_estimates')
        format: sql
        rows: |
          select
              range as policy_key, range as calls_per_item, null::double as cost_per_item,
              {'value': range / 4} as accuracy, {'n_items': 4, 'n_correct': range} as sums
          from range(1, 4)
      - input: ref('policy_pair_estimates')
        format: sql
        rows: |
          select 1 as key_a, 3 as key_b, {'value': 0.5, 'p_value': 0.01} as difference
          union all select 2, 3, {'value': 0.25, 'p_value': 0.2}
    expect:
      rows:
        - {policy_key: 1, beaten_by: dear, is_recommended: false}
        - {policy_key: 2, beaten_by: null, is_recommended: true}
        - {policy_key: 3, beaten_by: null, is_recommended: false}
