"""Questions that several pages ask of the stored steps."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from larp.models import Chronicle, Entry, EntryKind, Scene, Step
from larp.play.corrections.steps import without_undone_adds


def played_in(scenes: Collection[Scene | int]) -> QuerySet[Step]:
    """Those that show who was there. A switch or a pack's rule also reaches other scenes' casts."""
    kinds = EntryKind.SCENE, EntryKind.ACT
    return without_undone_adds(
        Step.objects.filter(source__scene__in=scenes, source__kind__in=kinds)
    )


def from_paper(chronicle: Chronicle) -> QuerySet[Entry]:
    verb = chronicle.system.sheets.paper.command.verb
    gave = Step.objects.filter(source=OuterRef("pk"), command__verb=verb)
    return chronicle.entries.filter(Exists(gave), scene=None)
