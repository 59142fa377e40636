"""How a failed command ends: with a message and an exit code, never a traceback for a known cause."""

import signal
from typing import Any

import click

from jurybox.engine.garbage import rare_garbage_collection
from jurybox.errors import InputError

_KEPT = "The inputs and any earlier results are unchanged."
_RESOURCE_FAILURES = {
    "No space left on device": "The disk is full. Free some space, or write to a path on another disk.",
    "Disk quota exceeded": "The disk quota is used up. Free some space, or write to a path on another disk.",
    "File too large": "The disk would not take a file this large. Write to a path on another disk.",
    "not enough space on the disk": "The disk is full. Free some space, or write to a path on another disk.",
    "Out of Memory Error": "There was too little memory. Raise --memory-limit.",
}


class _Refusal(click.ClickException):
    exit_code = 2


class _Interruption(click.ClickException):
    exit_code = 130


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # dbt and DuckDB each turn Ctrl-C into an error of their own, so note it as it arrives.
        interruptions = []

        def interrupt(number: int, frame: Any) -> None:
            interruptions.append(number)
            raise KeyboardInterrupt

        previous = signal.signal(signal.SIGINT, interrupt)
        try:
            with rare_garbage_collection():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except BaseException as error:
            if interruptions:
                raise _Interruption(
                    "Interrupted. The inputs are unchanged, and no output is half written."
                ) from error
            if message := _explanation(error):
                raise _Refusal(message) from error
            raise
        finally:
            signal.signal(signal.SIGINT, previous)


def _explanation(error: BaseException) -> str | None:
    if isinstance(error, InputError):
        return str(error)
    for symptom, advice in _RESOURCE_FAILURES.items():
        if symptom in str(error):
            return f"{advice} {_KEPT}"
    # Imported late, so that --help does not wait for DuckDB.
    from jurybox.results.database import DAMAGED, is_damage

    if is_damage(error):
        return f"The results database is {DAMAGED}"
    if isinstance(error, OSError):
        place = f"{error.filename2 or error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}. Check the path, and that no other program holds it. {_KEPT}"
    return None
