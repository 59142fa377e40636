unit_tests:
  - name: the_constant_answer_is_chosen_once_for_a_condition
    model: jury_slice_counts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('scale')
        rows: [{label_position: 1}, {label_position: 2}]
      - input: ref('slice_items')
        rows: [{slice_key: 1, item_key: 1}, {slice_key: 1, item_key: 2}, {slice_key: 2, item_key: 3}]
      - input: ref('slices')
        rows: [{slice_key: 1, unseen_weight: 0}, {slice_key: 2, unseen_weight: 0}]
      - input: ref('constant_credits')
        format: csv
        rows: |
          item_key,constant_position,credit
          1,1,1
          2,1,1
          3,2,1
      - input: ref('jury_outcomes')
        format: csv
        rows: |
          condition,item_key,cluster_key,gold_position,status,is_correct,n_right_answers,n_answers,label_weight
          all,1,1,1,decided,true,3,4,1
          all,2,1,1,tied,false,1,2,1
          all,3,2,2,decided,true,1,1,1
    expect:
      rows:
        - {slice_key: 1, n_correct: 1, n_tied: 1, n_individual_correct: 1.25, n_constant_correct: 2}
        - {slice_key: 2, n_correct: 1, n_tied: 0, n_individual_correct: 1, n_constant_correct: 0}

  - name: a_judge_is_scored_on_what_it_was_asked
    model: judge_slice_counts
    config: *own_project_only
    given:
      - input: ref('deciders')
        rows:
          - {decider_key: 1, condition: all, decider: x}
          - {decider_key: 2, condition: all, decider: y}
          - {decider_key: 3, condition: all, decider: jury}
      - input: ref('slice_items')
        rows: [{slice_key: 1, item_key: 1}, {slice_key: 1, item_key: 2}]
      - input: ref('slices')
        rows: [{slice_key: 1, unseen_weight: 0}, {slice_key: 2, unseen_weight: 0}]
      - input: ref('outcomes')
        rows:
          - {decider_key: 1, item_key: 1, is_correct: false}
          - {decider_key: 2, item_key: 2, is_correct: true}
          - {decider_key: 3, item_key: 2, is_correct: true}
      - input: ref('stg_judgments')
        rows:
          - {condition: all, judge: x, item_key: 1, is_failed: true}
          - {condition: all, judge: x, item_key: 3, is_failed: true}
          - {condition: all, judge: y, item_key: 2, is_failed: false}
    expect:
      rows: [{judge: x, n_failed: 1}, {judge: y, n_failed: 0}]
