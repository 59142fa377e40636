models:
  - name: self_preference
    description: >-
      One row per condition and judge that has a system of its own, by `families` or by its name: how much more
      it favours that system than people do, on the items that both graded.
    data_tests:
      - grain:
          arguments: {columns: [condition, judge]}
    columns:
      - name: condition
        description: '{{ doc("condition") }}'
      - name: judge
        description: '{{ doc("judge") }}'
      - name: own_systems
        description: The judge's own systems.
      - name: measure
        description: >-
          `win_rate` with `contestants`. With `system` it is `mean` if the answers are numbers, and otherwise
          `pass_rate`.
      - name: n_labelled
        description: >-
          The labelled items of its own systems that it answered. A battle between two of them is left out.
      - name: by_judge
        description: >-
          Its own systems' win rate against the others by the judge or, with `system`, their lead over the
          others.
      - name: by_people
        description: The same by people.
      - name: bias
        description: >-
          `by_judge` less `by_people`.
      - name: bias_low
        description: '{{ doc("low") }}'
      - name: bias_high
        description: '{{ doc("high") }}'
      - name: p_adjusted
        description: The p-value of no bias, adjusted by Holm's method for all the rows.
      - name: both_orders_bias
        description: >-
          The bias with the judge's answers in both orders, where `bias` takes only the orders that the raters saw.
          Null if that changes no answer.
      - name: both_orders_bias_low
        description: '{{ doc("low") }}'
      - name: both_orders_bias_high
        description: '{{ doc("high") }}'
      - name: conclusion
        description: >-
          `favours` or `disfavours` if a bias is shown that is special to its own systems. `confounded` if one is
          shown that could also come from the order of the pairs, or from blurring or sharpening all gaps between
          systems. Otherwise `undecided`, or null without a figure.
      - name: note
        description: '{{ doc("note") }}'
