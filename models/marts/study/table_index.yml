models:
  - name: table_index
    description: One row per mart, with the question that it answers.
    data_tests:
      - grain:
          arguments: {columns: [table_name]}
    columns:
      - name: table_name
        description: The mart's name.
      - name: topic
        description: What it is about, such as `policy` or `raters`.
      - name: question
        description: The question that it answers.
      - name: n_rows
        description: Its number of rows. A topic that does not apply to the study leaves its marts empty.
