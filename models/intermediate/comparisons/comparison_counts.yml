models:
  - name: deciders
    description: One row per condition and decider.

  - name: jury_members
    description: One row per condition, with its judges.

  - name: outcomes
    description: One row per condition, decider and scored item that it was asked.

  - name: pairs
    description: One row per comparison to make.

  - name: pair_counts
    description: One row per comparison, with its 2 by 2 table and its kinds of cluster.

  - name: contrast_terms
    description: One row per factor effect and condition that enters it.

  - name: contrast_counts
    description: One row per decider and factor effect, with its kinds of cluster.

  - name: power_basis
    description: >-
      One row, with the comparison that the power curve plans from. None without comparisons.

unit_tests:
  - name: a_pair_uses_the_items_both_sides_share
    model: pair_counts
    given:
      - input: ref('pairs')
        rows: [{pair_key: 1, key_a: 1, key_b: 2}]
      - input: ref('outcomes')
        format: csv
        rows: |
          decider_key,item_key,cluster_key,is_correct
          1,1,1,false
          2,1,1,true
          1,2,1,true
          2,2,1,true
          1,3,2,true
    expect:
      rows: [{n_items: 2, n_clusters: 1, both_right: 1, only_a: 0, only_b: 1}]
