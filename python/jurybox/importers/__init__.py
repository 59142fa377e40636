"""Logs of evaluation tools, turned into a study."""
