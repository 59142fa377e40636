"""Hearing from dbt how far a build has got."""

import contextlib
from collections.abc import Iterator
from typing import Any

from jurybox.engine.project import Progress


@contextlib.contextmanager
def reporting_only(progress: Progress) -> Iterator[None]:
    """Pass each finished model on, and drop dbt's other events: wording them takes a tenth of a small build."""
    from dbt_common.events.event_manager import EventManager
    from dbt_common.events.event_manager_client import ctx_set_event_manager, get_event_manager

    class ProgressOnly(EventManager):
        def fire_event(self, e: Any, *arguments: Any, **options: Any) -> None:
            if type(e).__name__ in ("LogModelResult", "LogTestResult"):
                progress("Counting and inferring", e.index, getattr(e, "total", 0) or e.num_models)

    usual = get_event_manager()
    ctx_set_event_manager(ProgressOnly())
    try:
        yield
    finally:
        ctx_set_event_manager(usual)
