models:
  - name: stg_study
    description: One row, with the `study` var as JSON.

  - name: settings
    description: One row, with the checked study, its defaults filled in, and the limits.
    data_tests: [one_row]

  - name: scale
    description: One row per label, with its position and parent.
    columns:
      - name: is_graded
        description: Whether the label is a number or a step of a scale that was recognised.
      - name: has_own_place
        description: Whether the label is listed, a number or a known step, so that its place is no guess.

  - name: stg_recodes
    description: One row per recode, the study's own or inferred.

  - name: stg_inputs
    description: One row per input file or relation that has rows, with its hash.

  - name: stg_judgment_rows
    description: One row per row of the judgments file that counts, under our column names, still as text.
    columns:
      - name: earlier_texts
        description: The different answers in a reply that holds several, the last of which is `label_text`.

  - name: stg_answers
    description: One row per row of the judgments file, with names resolved and numbers parsed.

  - name: stg_duplicates
    description: >-
      One row per row of the judgments file that shares its item, judge, call and condition with another.

  - name: stg_item_values
    description: One row per item, field and distinct cell, from whichever file has the column.
    columns:
      - name: value_form
        description: What two cells must share to say the same thing. Null if unreadable, and for gold and ratings.

  - name: stg_gold_corrections
    description: One row per row of the gold corrections file.

  - name: stg_gold_looks
    description: One row per gold that an item was given, as text, including those that were replaced.
    columns:
      - name: kind
        description: "`first` for the study's own or a drawn label, `review` or `correction`."
      - name: precedence
        description: An item's highest stands.

  - name: stg_gold_rows
    description: One row per label that people gave an item, as text.
    columns:
      - name: is_rating
        description: True for one rater's label, and false for gold as given or corrected.

  - name: stg_spellings
    description: One row per combination of judge, levels and label as typed.

  - name: stg_judges
    description: One row per spelling of a judge, with its price.

  - name: stg_levels
    description: One row per spelling of a condition and factor.

  - name: stg_conditions
    description: One row per spelling of a condition.

  - name: stg_labels
    description: One row per spelling of a label, with what it is read as.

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

  - name: stg_later_calls
    description: One row per condition, item, judge and call after the first, as in stg_judgments.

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

  - name: stg_label_uses
    description: >-
      One row per label after the study's own recodes, and per label of a declared scale.

  - name: stg_inferred_scale
    description: One row, with the scale and recodes that the labels in use call for.

  - name: stg_confidence_unit
    description: One row, with what a bare confidence is out of.

  - name: stg_shown
    description: One row per item, with the study's `show` columns. None if it names none.

  - name: stg_reasonings
    description: One row per judgment that has an explanation in the study's `reasoning` column.

  - name: stg_seed_rows
    description: One row per row of the study's seeds, with its cells. None for other inputs.

  - name: stg_sides
    description: One row, with the places of a pair's two sides on the scale.

  - name: stg_ratings
    description: One row per item and rater.

  - name: stg_golds
    description: >-
      One row per item with gold or ratings, with the gold as given or as derived from the raters.

  - name: stg_item_systems
    description: One row per item, with its system and, in a battle, its two contestants.

  - name: stg_reviews
    description: One row per item that a blind review could have drawn. Empty without a review.
    columns:
      - name: is_weighted
        description: Whether enough of the review is done for it to be weighted. Until then its changes are corrections.

  - name: stg_label_draws
    description: One row per labelled item, with how it came by its first label.
    columns:
      - name: chance
        description: The chance that the item had of being picked in its round. Null if none was given.
      - name: label_round
        description: The round of labelling. The study's own labels are round 0.
      - name: label_origin
        description: "`gold` for the study's own label, or else the origin that the label file gives."
      - name: review_factor
        description: What a blind review multiplies the item's weight by.
