# As a package, jurybox loads no seeds into its host.
seeds:
  - name: judgments
    description: >
      One row per answer. As shipped it is simulated, written by `make seeds`: 7 judges grade
      900 sentence pairs under 4 conditions.
    config: &own_project_only
      enabled: "{{ (project_name == 'jurybox') | as_bool }}"
  - name: items
    description: One row per item. As shipped it is simulated, written by `make seeds`.
    config: *own_project_only
  - name: gold_corrections
    description: One row per item whose gold a review has overridden. Empty as shipped.
    config: *own_project_only
