models:
  - name: signal_by_gold
    description: One row per gold label, over the items that have a signal.
    data_tests:
      - grain:
          arguments: {columns: [gold]}
    columns:
      - name: gold
        description: '{{ doc("gold") }}'
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: signal_min
        description: The lowest signal.
      - name: signal_mean
        description: The mean signal.
      - name: signal_max
        description: The highest signal.

  - name: signal_crosstab
    description: One row per difficulty band and signal band, zeros included.
    data_tests:
      - grain:
          arguments: {columns: [gold_band, signal_band]}
    columns:
      - name: gold_band
        description: The difficulty band of the gold.
      - name: signal_band
        description: The band of the signal, from `signal_bands`.
      - name: n_items
        description: '{{ doc("n_items") }}'

  - name: signal_summary
    description: One row, with how closely the signal follows gold. None without a signal.
    data_tests:
      - one_row:
          arguments: {or_none: true}
    columns:
      - name: n_items
        description: '{{ doc("n_items") }}'
      - name: spearman_rho
        description: >-
          The rank correlation of signal and gold, from -1 to 1. Null if either is constant or the
          scale has no order.
      - name: n_same_band
        description: The number of items whose signal band has the name of their difficulty band.
      - name: band_agreement
        description: That number over the items that have both bands. Null if none has.
      - name: note
        description: '{{ doc("note") }}'
