"""What deserves an admin's look."""

from functools import reduce
from operator import or_

from django.db.models import (
    BooleanField,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    TextField,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from larp.models import BattleScar, Member, ScarEdit
from larp.models.member import STAFF_ROLES
from larp.models.scar import BY_HAND, STANDS

# Those that a chronicle never raises if it has no chops, no grades, or a staff of one.
OF_CHOPS = ("own_chop", "chop_twice")
OF_GRADES = ("ungraded", "regraded")
OF_COLLEAGUES = ("self_approved",)

# Those who have left count, so that removing someone takes no flag away.
_STAFF = Member.objects.filter(role__in=STAFF_ROLES)
WITH_COLLEAGUES = _STAFF.filter(
    Exists(_STAFF.filter(chronicle=OuterRef("chronicle")).exclude(pk=OuterRef("pk")))
)


def _chop_twice() -> Q:
    """It had a chop before the entry that gave this one, or its first chop was another."""
    chops = ScarEdit.objects.filter(changes__has_key="chop")
    is_first = ~Exists(chops.filter(scar=OuterRef("scar"), pk__lt=OuterRef("pk")))
    hers = chops.filter(scar=OuterRef("pk")).alias(gave=Cast(KT("changes__chop__1"), TextField()))
    reentered = Q(entry__number__lt=OuterRef("last_entry__number"))
    amended = ~Q(gave=OuterRef("chop")) & Q(is_first)
    return ~Q(chop="") & Q(gained_in="") & Q(Exists(hers.filter(reentered | amended)))


FLAGS = {
    "ungraded": ("Never graded", STANDS & Q(grade="")),
    "own_chop": ("Chop reported by the player", Q(own_chop=True)),
    "chop_twice": ("Chop entered twice", _chop_twice()),
    "overruled": ("A cost or limit was waived", Q(overruled=True)),
    "vanished": ("Removed by a correction", Q(vanished=True)),
    "removed": ("Removed by hand", Q(voided=True) | Q(healed=True)),
    "regraded": ("Grade changed by hand", ~Q(cause=BY_HAND) & ~Q(grade=F("played_grade"))),
    "self_approved": (
        "Approved by its own player or author",
        Q(self_approved=True, chronicle__in=WITH_COLLEAGUES.values("chronicle")),
    ),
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
