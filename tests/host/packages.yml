packages:
  - local: ../jurybox
