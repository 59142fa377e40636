"""Users' text in SQL that Python writes."""


def quoted(name: str) -> str:
    """Return `name` as an identifier."""
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Return `text` as a string constant, for the few statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"
