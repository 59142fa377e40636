unit_tests:
  - name: a_failed_answer_is_no_vote
    model: jury_vote_counts
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
    given:
      - input: ref('topics')
        rows: [{jury: true}]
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
    description: The items are a lone middle vote, an even split, a heavy vote and one valid first call.
    model: jury_decisions
    config: *own_project_only
    given:
      - input: ref('voting_rules')
        rows: [{is_ordered: true, ties: abstain, quorum: 2}]
      - input: ref('ballots')
        format: sql
        rows: select 'c' as condition, range as item_key, range as ballot_key from range(1, 5)
      - input: ref('ballot_votes')
        format: csv
        rows: |
          condition,call_position,ballot_key,label_position,weight
          c,1,1,1,2
          c,1,1,3,1
          c,1,1,5,2
          c,1,2,2,2
          c,1,2,3,2
          c,1,3,1,1
          c,1,3,4,4
          c,1,4,2,1
          c,1,4,,1
          c,2,4,2,1
    expect:
      rows:
        - {item_key: 1, status: decided, verdict_position: 3, margin: 0, share: 0.2}
        - {item_key: 2, status: tied, verdict_position: null, margin: 0, share: 0}
        - {item_key: 3, status: decided, verdict_position: 4, margin: 0.75, share: 0.8}
        - {item_key: 4, status: no_quorum, verdict_position: null, margin: 0, share: 0}

  - name: with_time_no_fold_trains_on_a_later_one
    model: splits
    config: *own_project_only
    given:
      - input: ref('settings')
        rows: [{has_time: true}]
      - input: ref('folds')
        rows: [{fold: 1}, {fold: 2}]
    expect:
      rows: [{split: fold 2, fold: 1}, {split: all, fold: 1}, {split: all, fold: 2}]
