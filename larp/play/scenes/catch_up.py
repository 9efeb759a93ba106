"""Stored state is as of the last entry. Whatever hands it out brings it up to now first."""

from larp.models import Scene
from larp.play.transaction.draft import Draft
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute


def catch_up_clocks(chronicle_id: int) -> None:
    """With nothing counting down it writes nothing, so an idle chronicle always reads the same."""
    counting = Scene.objects.filter(chronicle=chronicle_id, due_at__isnull=False)
    if counting.exists():
        execute(Envelope(chronicle_id, None), _catch_up_everyone)


def _catch_up_everyone(draft: Draft) -> None:
    for scene in list(draft.unit.scenes.values()):
        draft.cast(scene)
