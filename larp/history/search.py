"""Searching the scar log for whatever its rows show.

Text is compared here, since neither database can be relied on to fold case or accents past ASCII.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet
from django.utils.dates import MONTHS_3

from larp.history.flags import FLAGS
from larp.history.scar_rows import with_paper_fight, with_setting
from larp.models import BattleScar, Character, Chronicle, Scene
from larp.models.scar import DEATH, STANDS, causes_shown, grade_labels, owed_label, review_states
from larp.text.names import folded

MOST_WORDS = 10
TEXTS = ("name", "description", "effect", "proposed_name", "gained_in", "paper_fight")


def matching(scars: QuerySet[BattleScar], text: str, chronicles: Sequence[Chronicle]) -> list[int]:
    """The ids of those that have every word, in their order."""
    texts = list(with_paper_fight(scars).values_list("pk", "character", *TEXTS))
    characters = Character.objects.filter(chronicle__in=chronicles)
    bearers = {
        pk: folded(f" {name} {player or ''} {pack}")
        for pk, name, player, pack in characters.values_list("pk", "name", "player__name", "pack")
    }
    found = {row[0]: folded(" ".join(row[2:])) + bearers[row[1]] for row in texts}
    labels = [(folded(label), when) for label, when in _labels(chronicles)]
    scenes = Scene.objects.filter(chronicle__in=chronicles).values_list("pk", "name")
    words = folded(text).split()[:MOST_WORDS]
    days: dict[int, date] = {}
    for word in words:
        if not (lacking := {pk for pk, said in found.items() if word not in said}):
            continue
        if dated := _as_date(word, words):
            days = days or _days(scars, chronicles)
            lacking -= {pk for pk, day in days.items() if getattr(day, dated[0]) == dated[1]}
        ways = [when for label, when in labels if word in label]
        labelled = scars.order_by()
        if named := [pk for pk, name in scenes if word in folded(name)]:
            labelled = with_setting(labelled)
            ways.append(Q(setting__in=named))
        if ways:
            lacking -= set(labelled.filter(reduce(or_, ways)).values_list("pk", flat=True))
        found = {pk: said for pk, said in found.items() if pk not in lacking}
    return list(found)


def _labels(chronicles: Sequence[Chronicle]) -> Iterator[tuple[str, Q]]:
    """Each word that Scarbook itself puts in a row, and the rows that have it."""
    yield from FLAGS.values()
    yield from review_states().values()
    yield "Healed", Q(healed=True)
    yield "Not graded", ~STANDS & Q(grade="")
    for chronicle in chronicles:
        here = Q(chronicle=chronicle)
        yield owed_label(chronicle), here & STANDS & Q(grade="")
        yield f"Unnamed {chronicle.words.scar}", here & Q(name="") & ~Q(grade=DEATH)
        yield from ((label, here & Q(grade=key)) for key, label in grade_labels(chronicle).items())
        yield from ((label, here & when) for label, when in causes_shown(chronicle).values())
        if len(chronicles) > 1:
            yield chronicle.name, here


def _as_date(word: str, words: Sequence[str]) -> tuple[str, int] | None:
    """The part of a date that it names. A small number is a day only beside a month."""
    if re.fullmatch("[12][0-9]{3}", word):
        return "year", int(word)
    if re.fullmatch("[12]?[0-9]|3[01]", word) and any(name in words for name in MONTHS_3.values()):
        return "day", int(word)
    return next((("month", number) for number, name in MONTHS_3.items() if name == word), None)


def _days(scars: QuerySet[BattleScar], chronicles: Sequence[Chronicle]) -> dict[int, date]:
    by_id = {each.pk: each for each in chronicles}
    rows = scars.order_by().values_list("pk", "chronicle", "gained_at")
    return {pk: by_id[chronicle].day_of(when) for pk, chronicle, when in rows}
