"""One judge or a jury? Honest error bars for language models that grade things."""

__version__ = "0.1.0"

# The layout of a results database. Raise it only together with a tested migration.
FORMAT_VERSION = 1
