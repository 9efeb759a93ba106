"""Scars as the log shows them, with what their own columns do not say."""

from collections.abc import Sequence
from typing import Any

from django.db.models import (
    BigIntegerField,
    Case,
    OuterRef,
    QuerySet,
    Subquery,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Cast

from larp.history.flags import with_flags
from larp.models import BattleScar, Chronicle, Scene, Step
from larp.models.scar import DEATH, ON_PAPER, has_reply
from larp.play.corrections.steps import in_force

NEAR = ("character__player", "scene", "storyteller", "recorded_by")


def with_setting(scars: QuerySet[BattleScar]) -> QuerySet[Any]:
    """`setting` is the id of its scene. A death confirmed outside any has that of its proposal."""
    hers = Step.objects.filter(
        character=OuterRef("character"), source__position__lte=OuterRef("entry__position")
    )
    # SQLite has no lookup for an item of a JSON list.
    noted = in_force(hers).alias(text=Cast("stored_notes", TextField()))
    proposals = noted.filter(void=False, text__contains='"death_proposed"').order_by("-place")
    proposed_in = Subquery(proposals.values("source__scene")[:1])
    of_death = When(scene=None, grade=DEATH, then=proposed_in)
    return scars.annotate(setting=Case(of_death, default="scene", output_field=BigIntegerField()))


def with_paper_fight(scars: QuerySet[BattleScar]) -> QuerySet[Any]:
    """`paper_fight` is what its fight was said to be. That is a reason, so it is for staff."""
    described = When(cause=ON_PAPER, gained_in="", then="entry__reason")
    said = Case(described, default=Value(""), output_field=TextField())
    return scars.annotate(paper_fight=said)  # type: ignore[no-redef]


def shown(scars: QuerySet[BattleScar], chronicles: Sequence[Chronicle]) -> list[BattleScar]:
    """For reading only: each has its flags, whose turn it is, and its setting as its scene."""
    by_id = {chronicle.pk: chronicle for chronicle in chronicles}
    near = with_paper_fight(with_flags(scars)).select_related(*NEAR)
    rows = {each.pk: each for each in near.defer("character__stored_state", "scene__stored_moment")}
    for scar in rows.values():
        scar.chronicle, scar.replied = by_id[scar.chronicle_id], False

    for pk in scars.filter(has_reply()).order_by().values_list("pk", flat=True):
        if pk in rows:
            rows[pk].replied = True
    # This query is slow to build, and few pages need it.
    if deaths := [pk for pk, scar in rows.items() if scar.is_death and not scar.scene_id]:
        settings = dict(with_setting(scars.filter(pk__in=deaths)).values_list("pk", "setting"))
        scenes = Scene.objects.in_bulk(set(settings.values()) - {None})
        for pk, setting in settings.items():
            rows[pk].scene = scenes.get(setting)
    return list(rows.values())
