models:
  - name: stg_problems
    description: One row per kind of problem found. An error here stops the build.

  - name: problem_rules
    description: One row per kind of problem, with its severity and wording.

  - name: stg_answer_problems
    description: One row per problem with the rows of the judgments.

  - name: stg_row_problems
    description: One row per row that does not count, or that counts though a column marks it.

  - name: stg_reading_problems
    description: One row per reply with several answers, and per factor that reverses the answers.

  - name: stg_item_problems
    description: One row per problem with an item's id or with what the files say of it.

  - name: stg_gold_problems
    description: One row per problem with gold, ratings or corrections.

  - name: stg_scale_problems
    description: One row per problem with the labels, and per reading of them that was inferred.

  - name: stg_study_problems
    description: One row per problem with the judges, the conditions or the size of the study.

  - name: stg_seed_problems
    description: One row per row of a seed that looks like a total or a note, or that `skip_rows` lists.
