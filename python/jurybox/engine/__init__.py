"""Running the dbt project, and passing tables between it and the statistics."""
