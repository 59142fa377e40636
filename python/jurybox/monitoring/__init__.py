"""Is it still working? The gate, the audit of a batch, and the history."""
