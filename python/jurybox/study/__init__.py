"""What a study says: its keys, its limits, and what can be wrong with its data."""
