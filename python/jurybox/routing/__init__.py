"""Applying a stored policy to a new batch."""
