"""Which stored steps count, once corrections have replaced some."""

from django.db.models import Exists, OuterRef, QuerySet

from larp.models import Step


def in_force(steps: QuerySet[Step]) -> QuerySet[Step]:
    """Without those that a correction has replaced."""
    newer = Step.objects.filter(
        character=OuterRef("character"), place=OuterRef("place"), pk__gt=OuterRef("pk")
    )
    return steps.filter(~Exists(newer))


def without_undone_adds(steps: QuerySet[Step]) -> QuerySet[Step]:
    """Without those of anyone whose adding was undone, and who has stayed off the roster."""
    undone = Step.objects.filter(
        character=OuterRef("character"), place=1, source__corrections__isnull=False
    )
    return steps.exclude(Exists(undone), character__retired=True)
