"""From a user's files to the `raw` tables, with every cell as text."""
