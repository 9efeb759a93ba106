"""However a command is told to stop, it stops as it does for Ctrl-C, and so can clean up."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# uvicorn listens for these itself while it runs, and raises them again once it has stopped.
USUAL = (signal.SIGINT, signal.SIGTERM)
# The rest of those that end a process from outside. Each system has some of them.
NAMES = "SIGHUP SIGQUIT SIGBREAK SIGUSR1 SIGUSR2 SIGALRM SIGVTALRM SIGXCPU SIGPWR"
OTHERS = tuple(each for each in signal.Signals if each.name in NAMES.split())


@contextmanager
def as_keyboard_interrupt() -> Iterator[None]:
    before = {each: signal.signal(each, _interrupt) for each in USUAL}
    for each in OTHERS:
        # One that is ignored, as SIGHUP is under nohup, stays so.
        if signal.getsignal(each) == signal.SIG_DFL:
            before[each] = signal.signal(each, _terminate)
    hook, sys.unraisablehook = sys.unraisablehook, _resend_if_dropped
    try:
        yield
    finally:
        sys.unraisablehook = hook
        for each, handler in before.items():
            signal.signal(each, handler)


def _terminate(number: int, frame: FrameType | None) -> None:
    signal.raise_signal(signal.SIGTERM)


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A closing terminal sends two, and the second must not cut the cleaning short.
    for each in USUAL:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


def _resend_if_dropped(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised inside a finaliser, and every import runs one."""
    if dropped.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(dropped)
        return
    for each in USUAL:
        signal.signal(each, _interrupt)
    # Sent at once, it would be raised in this hook, and dropped again.
    threading.Timer(0.05, signal.raise_signal, [signal.SIGTERM]).start()
