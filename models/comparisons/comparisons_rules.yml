unit_tests:
  - name: a_pair_uses_the_items_both_sides_share
    model: pair_counts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('pairs')
        rows: [{pair_key: 1, family: all, key_a: 1, key_b: 2}]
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
