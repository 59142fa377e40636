"""Filing as a vote: similar earlier documents vote on a document's folder.

This package only produces a study. Every statistic comes from the same dbt project as any other's.
"""
