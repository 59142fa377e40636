unit_tests:
  - name: a_failed_answer_is_no_vote
    model: jury_vote_counts
    given:
      - input: ref('settings')
        rows: [{has_labels: true}]
      - input: ref('stg_judgments')
        rows:
          - {item_key: 1, label_position: 1, weight: 0.1}
          - {item_key: 1, label_position: 1, weight: 0.2}
          - {item_key: 1, label_position: null, weight: 5}
    expect:
      rows:
        - {label_position: 1, n_answers: 2, weight: 0.3}
        - {label_position: null, n_answers: 1, weight: 0}

  - name: an_ordered_jury_takes_the_weighted_median
    description: The items are a lone middle vote, an even split, a heavy vote and a single valid answer.
    model: jury_decisions
    given:
      - input: ref('voting_rules')
        rows: [{is_ordered: true, ties: abstain, quorum: 2}]
      - input: ref('jury_vote_counts')
        format: csv
        rows: |
          item_key,label_position,n_answers,weight
          1,1,2,2
          1,3,1,1
          1,5,2,2
          2,2,2,2
          2,3,2,2
          3,1,3,1
          3,4,1,4
          4,2,1,1
          4,,3,0
    expect:
      rows:
        - {item_key: 1, status: decided, verdict_position: 3, margin: 0, share: 0.2}
        - {item_key: 2, status: tied, verdict_position: null, margin: 0, share: 0}
        - {item_key: 3, status: decided, verdict_position: 4, margin: 0.75, share: 0.8}
        - {item_key: 4, status: no_quorum, verdict_position: null, margin: 0, share: 0}

  - name: the_constant_answer_is_chosen_once_for_a_condition
    model: jury_slice_counts
    given:
      - input: ref('scale')
        rows: [{label_position: 1}, {label_position: 2}]
      - input: ref('slice_items')
        rows: [{slice_key: 1, item_key: 1}, {slice_key: 1, item_key: 2}, {slice_key: 2, item_key: 3}]
      - input: ref('jury_outcomes')
        format: csv
        rows: |
          condition,item_key,cluster_key,gold_position,status,is_correct,n_right_answers,n_answers
          all,1,1,1,decided,true,3,4
          all,2,1,1,tied,false,1,2
          all,3,2,2,decided,true,1,1
    expect:
      rows:
        - {slice_key: 1, n_correct: 1, n_tied: 1, n_individual_correct: 1.25, n_constant_correct: 2}
        - {slice_key: 2, n_correct: 1, n_tied: 0, n_individual_correct: 1, n_constant_correct: 0}

  - name: a_judge_is_scored_on_what_it_was_asked
    model: judge_slice_counts
    given:
      - input: ref('deciders')
        rows:
          - {decider_key: 1, condition: all, decider: x}
          - {decider_key: 2, condition: all, decider: y}
          - {decider_key: 3, condition: all, decider: jury}
      - input: ref('slice_items')
        rows: [{slice_key: 1, item_key: 1}, {slice_key: 1, item_key: 2}]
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
