models:
  - name: stored_answers
    description: >
      One row per item, judge and call: the study's answers under the rule's condition, with which a new batch
      is compared. A large study gives a sample of its items.
    columns:
      - {name: item_key, data_type: bigint}
      - {name: cluster_key, data_type: bigint}
      - {name: judge, data_type: varchar}
      - {name: label_position, data_type: integer}
      - {name: weight, data_type: "decimal(18, 9)"}
      - {name: confidence, data_type: "decimal(18, 9)"}
      - {name: has_bad_confidence, data_type: boolean}
      - {name: lacks_an_order, data_type: boolean}
      - {name: number, data_type: double}
      - {name: call_position, data_type: integer}
