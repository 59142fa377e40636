"""Choosing items for people to label, and the page on which they do it."""
