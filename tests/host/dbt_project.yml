# A small project that uses jurybox as a package. tests/engine/test_ways_in.py fills its source and builds it.
name: host
profile: host

flags:
  send_anonymous_usage_stats: false
  version_check: false

vars:
  jurybox:
    study:
      judgments: raw.judgments
      items: items
      gold_corrections: second_looks
      item: item
      judge: judge
      label: label
      gold: gold
      factors: [prompt]
      slices: [topic]
