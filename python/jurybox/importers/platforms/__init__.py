"""Exports of the tools that hold judges' scores and people's labels, turned into a study."""
