"""Shows how far a long call has come."""

import sys
import time
from contextlib import contextmanager
from typing import Callable, Iterator

Report = Callable[[str, float], object]
# True or False; a function that is told the stage and its fraction; or None for a bar if someone is there to see it.
Progress = Report | bool | None

_PATIENCE_SECONDS = 1.0
_WIDTH = 30


class _Bar:
    def __init__(self, is_asked_for: bool) -> None:
        self._start = time.monotonic() + (0 if is_asked_for else _PATIENCE_SECONDS)
        self._is_asked_for = is_asked_for
        self._shown = ""

    def __call__(self, stage: str, fraction: float) -> None:
        is_seen = self._is_asked_for or "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
        if is_seen and time.monotonic() >= self._start:
            self.draw(f"{stage or 'working':<32} [{'#' * int(fraction * _WIDTH):<{_WIDTH}}] {fraction:4.0%}")

    def draw(self, line: str) -> None:
        if line != self._shown:
            print(f"\r{line:<{len(self._shown)}}", end="" if line else "\r", file=sys.stderr, flush=True)
            self._shown = line


@contextmanager
def reporting(progress: Progress) -> Iterator[Report | None]:
    """What the engine is to call as it works."""
    if progress is False or callable(progress):
        yield progress if callable(progress) else None
        return
    bar = _Bar(is_asked_for=progress is True)
    try:
        yield bar
    finally:
        bar.draw("")
