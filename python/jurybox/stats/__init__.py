"""Statistics as pure functions of counts. The names in `__all__` are the public Python API."""

from jurybox.stats.rates import ClusterSums, Estimate, rate_interval

__all__ = ["ClusterSums", "Estimate", "rate_interval"]
