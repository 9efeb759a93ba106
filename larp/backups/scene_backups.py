"""A rotating backup whenever a scene ends, made in the background so that play does not wait."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from larp.backups import copies
from larp.play.written import Written, committed

logger = logging.getLogger(__name__)
_worker = ThreadPoolExecutor(1, "scarbook-backups")


def start() -> None:
    committed.connect(_after_write)


def _after_write(written: Written, **kwargs: Any) -> None:
    if any(scene.ended_at for scene in written.scenes):
        _worker.submit(_back_up)


def _back_up() -> None:
    try:
        copies.keep_rotating("scene-ended")
    except Exception:
        logger.exception("The backup after the scene failed.")
