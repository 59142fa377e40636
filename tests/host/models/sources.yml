sources:
  - name: raw
    tables:
      - name: judgments
      - name: questions
