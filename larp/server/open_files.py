import sys
from contextlib import suppress

WANTED = (65_536, 10_240)


def allow_many() -> None:
    """Each open page is a socket, and the usual limit is 1,024, or 256 on a Mac."""
    if sys.platform == "win32":
        return
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (*WANTED, most):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, allowed), most))
            return
