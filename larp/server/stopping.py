"""However a command is told to stop, it stops as it does for Ctrl-C, and so can clean up."""

import ctypes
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
# Windows' event for a console window that is closed.
CTRL_CLOSE_EVENT = 2


@contextmanager
def as_keyboard_interrupt() -> Iterator[None]:
    before = {each: signal.signal(each, _interrupt) for each in USUAL}
    for each in OTHERS:
        # One that is ignored, as SIGHUP is under nohup, stays so.
        if signal.getsignal(each) == signal.SIG_DFL:
            before[each] = signal.signal(each, _terminate)
    hook, sys.unraisablehook = sys.unraisablehook, _resend_if_dropped
    try:
        with _outlasting_the_window():
            yield
    finally:
        sys.unraisablehook = hook
        for each, handler in before.items():
            signal.signal(each, handler)


@contextmanager
def _outlasting_the_window() -> Iterator[None]:
    """Windows ends a process whose window is closed once its handler returns, or in 5 seconds."""
    if sys.platform == "win32":
        cleaned_up = threading.Event()

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        def handler(event: int) -> bool:
            if event != CTRL_CLOSE_EVENT:
                return False
            signal.raise_signal(signal.SIGTERM)
            return cleaned_up.wait()

        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            cleaned_up.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield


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
