models:
  - name: system_ratings
    description: >-
      One row per system of a study with `contestants`: its rating by the judges, by people, and by both.
      Ratings are Bradley–Terry strengths times 400 / ln 10, and each kind has a mean of 1000. A tie is half a
      win.
    data_tests:
      - grain:
          arguments: {columns: [system]}
    columns:
      - name: system
        description: The contestant, as it is most often spelled.
      - name: n_battles
        description: Its battles with other systems. A pair in both orders is one battle.
      - name: n_labelled
        description: Those on which people voted.
      - name: judged
        description: >-
          The judges' own rating, uncorrected. Each battle's valid answers are averaged over orders, judges and
          conditions. Its interval is for the judges' opinion, and need not hold people's.
      - name: judged_low
        description: '{{ doc("low") }}'
      - name: judged_high
        description: '{{ doc("high") }}'
      - name: gold_only
        description: >-
          The rating from people's votes alone, averaged for each battle and weighted for its chance of being
          labelled.
      - name: gold_only_low
        description: '{{ doc("low") }}'
      - name: gold_only_high
        description: '{{ doc("high") }}'
      - name: rating
        description: The corrected rating, which estimates people's. Null with too few labels.
      - name: rating_low
        description: '{{ doc("low") }}'
      - name: rating_high
        description: '{{ doc("high") }}'
      - name: rank
        description: The place by `rating`, from 1.
      - name: rank_low
        description: The best plausible rank by `rating`. The ranges hold for all systems at once.
      - name: rank_high
        description: The worst plausible rank by `rating`.
      - name: judged_rank
        description: The place by `judged`, from 1.
      - name: judged_rank_low
        description: The best plausible rank in the judges' opinion.
      - name: judged_rank_high
        description: The worst plausible rank in the judges' opinion.
      - name: length_controlled
        description: >-
          The rating if both sides were equally long: the corrected one or, where no system has that, the
          judges'. Null without `lengths`.
      - name: length_controlled_low
        description: '{{ doc("low") }}'
      - name: length_controlled_high
        description: '{{ doc("high") }}'
      - name: effective_labels
        description: How many labelled battles it would take to be as precise without the judges.
      - name: note
        description: '{{ doc("note") }}'
      - name: is_unbounded
        description: >-
          True if it took or lost every point against some of the rest. It is rated as if it had also tied once,
          and the true gap may be far larger.

  - name: rating_comparisons
    description: >-
      One row per pair of systems that have a corrected rating.
    data_tests:
      - grain:
          arguments: {columns: [system_a, system_b]}
    columns:
      - name: system_a
        description: The system that comes first in the alphabet.
      - name: system_b
        description: The other system.
      - name: judged_difference
        description: The judges' own rating of b less that of a.
      - name: difference
        description: The corrected rating of b less that of a.
      - name: difference_low
        description: '{{ doc("low") }}'
      - name: difference_high
        description: '{{ doc("high") }}'
      - name: p_adjusted
        description: The p-value of no difference, adjusted by Holm's method for all the pairs.
      - name: conclusion
        description: >-
          `better` or `worse` if b is shown to be so, and otherwise `undecided`.
