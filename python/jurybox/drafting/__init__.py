"""Drafting a study file from the columns' names and values."""
