models:
  - name: rater_agreement
    description: >-
      One row per rater, with how often the other raters gave the same answer.
    data_tests:
      - grain:
          arguments: {columns: [rater]}
    columns:
      - name: rater
        description: The person's column under `gold`, or their name in the `judge` column.
      - name: n_items
        description: The number of their items that another person rated too.
      - name: agreement
        description: >-
          The mean share of the other raters who gave the same label; with a bare `range`, the same
          number.
      - name: agreement_low
        description: '{{ doc("low") }}'
      - name: agreement_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'

  - name: rater_summary
    description: >-
      One row, with how far the people agree. None without raters.
    data_tests:
      - one_row:
          arguments: {or_none: true}
    columns:
      - name: n_raters
        description: The number of raters.
      - name: n_items
        description: The number of items with two or more ratings.
      - name: n_tied
        description: The number of items on which the raters tie, so that one rater's label was drawn by lot.
      - name: agreement
        description: The mean of `rater_agreement.agreement` over all ratings.
      - name: alpha
        description: >-
          Krippendorff's alpha among the raters: ordinal on an ordered scale, and on squared
          differences with `range`.
      - name: alpha_low
        description: '{{ doc("low") }}'
      - name: alpha_high
        description: '{{ doc("high") }}'
      - name: note
        description: '{{ doc("note") }}'
      - name: is_mostly_noise
        description: >-
          Whether `alpha` is under 0.4, so low that no judge can score well against gold. Null without
          an alpha.

  - name: human_parity
    description: >-
      One row per condition and decider, and one for the recommended policy, with whether it could stand in
      for a rater.
    data_tests:
      - grain:
          arguments: {columns: [condition, decider, is_recommended]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: decider
        description: '{{ doc("decider") }}'
      - name: n_raters
        description: >-
          The number of raters tested: those with 30 or more items shared with another rater and the
          decider.
      - name: agreement
        description: >-
          With each rater left out in turn, the mean share of the others who gave the same label as
          the decider.
      - name: agreement_low
        description: '{{ doc("low") }}'
      - name: agreement_high
        description: '{{ doc("high") }}'
      - name: human_agreement
        description: The same share for the rater who was left out.
      - name: winning_rate
        description: >-
          The share of tested raters whom the decider is shown to trail by less than `rater_margin`.
          Null if none is tested.
      - name: advantage
        description: >-
          The mean over those raters of the share of items on which the decider is at least as near
          to the others as the rater is.
      - name: is_replaceable
        description: Whether `winning_rate` is a half or more, in a test that is not too easy.
      - name: note
        description: '{{ doc("note") }}'
      - name: constant_answer
        description: >-
          The label or score that does best in the same test when given to every item. Null if none
          was tried.
      - name: constant_winning_rate
        description: The `winning_rate` of `constant_answer`, on the decider's items.
      - name: is_too_easy
        description: Whether `constant_winning_rate` is a half or more, so that the test shows nothing.
      - name: is_behind
        description: >-
          Whether `advantage` is under a half. A decider that is not replaceable and not behind may
          only lack items. Null if no rater is tested.
      - name: is_recommended
        description: >-
          Whether this is the row of the recommended policy, whose `decider` is `recommended`. It is tested on
          held-out verdicts, or on held-out calibrated scores.
