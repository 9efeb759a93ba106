"""What deserves an admin's look."""

from functools import reduce
from operator import or_

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from larp.models import BattleScar
from larp.models.scar import BY_HAND

STANDS = Q(vanished=False, voided=False)

FLAGS = {
    "ungraded": ("Owed and never graded", STANDS & Q(grade="")),
    "own_chop": ("Chop reported by the player", Q(own_chop=True)),
    "overruled": ("A cost or limit was waived", Q(overruled=True)),
    "vanished": ("Removed by a correction", Q(vanished=True)),
    "removed": ("Removed by hand", Q(voided=True) | Q(healed=True)),
    "regraded": ("Grade changed by hand", ~Q(cause=BY_HAND) & ~Q(grade=F("played_grade"))),
    "self_approved": ("Approved by its own player or author", Q(self_approved=True)),
    "revived": ("Revived", Q(revived=True)),
}
ANY_FLAG = reduce(or_, (condition for _, condition in FLAGS.values()))


def with_flags(scars: QuerySet[BattleScar]) -> QuerySet[BattleScar]:
    return scars.annotate(
        **{
            f"flag_{key}": ExpressionWrapper(when, BooleanField())
            for key, (_, when) in FLAGS.items()
        }
    )


def flags_of(scar: BattleScar) -> list[str]:
    """For a row that came through `with_flags`."""
    return [label for key, (label, _) in FLAGS.items() if getattr(scar, f"flag_{key}")]
