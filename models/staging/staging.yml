models:
  - name: stg_study
    description: One row, with the `study` var as JSON.

  - name: settings
    description: One row, with the checked study, its defaults filled in, and the limits.
    data_tests: [one_row]

  - name: stg_scale_labels
    description: One row per label of the declared or inferred scale.

  - name: scale
    description: One row per label, with its position, difficulty band and parent.

  - name: stg_recodes
    description: One row per recode, the study's own or inferred.

  - name: stg_inputs
    description: One row per input file or relation that has rows, with its hash.

  - name: stg_judgment_rows
    description: One row per row of the judgments file, under our column names, still as text.

  - name: stg_answers
    description: One row per row of the judgments file, with names resolved and numbers parsed.

  - name: stg_repeats
    description: >-
      One row per row of the judgments file that shares its item, judge and condition with another.

  - name: stg_listed_items
    description: One row per row of the items file.

  - name: stg_item_values
    description: One row per item, field and distinct cell, from whichever file has the column.

  - name: stg_item_facts
    description: One row per item, field and distinct cell, with gold corrected and values parsed.

  - name: stg_gold_corrections
    description: One row per row of the gold corrections file.

  - name: stg_gold_rows
    description: One row per item and spelling of its gold, after corrections.

  - name: stg_spellings
    description: One row per combination of judge, levels and label as typed.

  - name: stg_prices
    description: One row per entry of the study's `prices`.

  - name: stg_judges
    description: One row per spelling of a judge.

  - name: stg_levels
    description: One row per spelling of a condition and factor.

  - name: stg_conditions
    description: One row per spelling of a condition.

  - name: stg_labels
    description: One row per spelling of a label, with what it is read as.

  - name: problem_rules
    description: One row per kind of problem, with its severity and wording.

  - name: stg_answer_problems
    description: One row per problem with a row of the judgments file.

  - name: stg_number_problems
    description: One row per weight or cost whose comma could be read two ways.

  - name: stg_item_problems
    description: One row per problem with what the files say of an item.

  - name: stg_study_problems
    description: One row per mismatch between the study's keys and the data.

  - name: stg_limit_problems
    description: One row per limit that the input exceeds.

  - name: stg_problems
    description: One row per kind of problem found. An error here stops the build.

  - name: stg_items
    description: One row per judged item.
    data_tests:
      - grain:
          arguments: {columns: [item_id]}
    columns:
      - name: item_key
        description: A whole number that stands for the item in joins.
      - name: cluster_key
        description: The same for its cluster.
      - name: gold_position
        description: The gold's place on the scale. Null without gold.
      - name: time_order
        description: The time in seconds, or the number given.
      - name: is_scored
        description: Whether answers to the item can be right or wrong.

  - name: stg_item_slices
    description: One row per item and column of `slices`.

  - name: stg_judgments
    description: >-
      One row per condition, item and judge that was asked. The clean input of all that follows.
      Its grain is tested on `judgment_details`, which has the same rows.
    columns:
      - name: label_position
        description: The answer's place on the scale. Null if it failed or there is no scale, and 0 if a judge's two orders disagree.
      - name: is_correct
        description: False for a failed answer, null without gold.
      - name: confidence
        description: What the judge stated, from 0 to 1. Null if absent or invalid.

  - name: stg_label_texts
    description: One row per spelling of a label, with how often judges and gold give it.

  - name: stg_label_uses
    description: >-
      One row per label after the study's own recodes, and per label of a declared scale.

  - name: stg_inferred_scale
    description: One row, with the scale and recodes that the labels in use call for.

  - name: stg_confidence_unit
    description: One row, with what a bare confidence is out of.

  - name: stg_doubt_problems
    description: One row per reason to doubt the figures, and per reading that was inferred.

  - name: stg_shown
    description: One row per item, with the study's `show` columns. None if it names none.

  - name: stg_left_out
    description: One row per total or note that the reader left out under a table.

  - name: stg_sides
    description: One row, with the places of a pair's two sides on the scale.

  - name: stg_rating_rows
    description: >-
      One row per person's rating of a judged item, from their rows or gold columns, as text.

  - name: stg_rating_facts
    description: The same rows, read as labels and numbers.

  - name: stg_ratings
    description: One row per item and rater.

  - name: stg_golds
    description: >-
      One row per item with gold or ratings, with the gold as given or as derived from the raters.

  - name: stg_shape_problems
    description: One row per problem with raters, pairs or the pass mark.

  - name: stg_item_systems
    description: >-
      One row per item, with its system, and the chance and round of its label. The study's own
      labels are round 0.
