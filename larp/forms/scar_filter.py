"""The scar log's filters, which live in its address."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import reduce
from operator import or_
from typing import Any

import django_filters as filters
from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Case, Min, Q, QuerySet, When

from larp.forms.roster import with_pack_as_listed
from larp.forms.widgets import LongSelect
from larp.history import scar_rows, search
from larp.history.flags import ANY_FLAG, FLAGS, OF_CHOPS, OF_COLLEAGUES, OF_GRADES, WITH_COLLEAGUES
from larp.models import BattleScar, Character, Chronicle, Member, Review, Scene
from larp.models.scar import (
    DEATH,
    REPLIED,
    STANDS,
    causes_shown,
    grade_labels,
    grades_in_use,
    has_chops,
    is_graded,
    owed_label,
    review_states,
)
from larp.text.names import by_label, natural, pack_key, pack_spellings

Scars = QuerySet[BattleScar]
OWED, HEALED = "owed", "healed"
TURNS = {Review.QUERIED: "Queried: no reply yet", REPLIED: "Replied: admin’s turn"}
SORTS = {
    "-date": "Newest first",
    "date": "Oldest first",
    "character": "Character, A to Z",
    "-character": "Character, Z to A",
    "-grade": "Worst grade first",
    "grade": "Lightest grade first",
}
A_DAY: dict[str, Any] = {
    "input_formats": ["%Y-%m-%d"],
    "widget": forms.DateInput({"type": "date"}),
    "validators": [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
    "error_messages": {"invalid": "That is not a date. Write it as 2026-10-31."},
}


def _choice(label: str, field_name: str | None = None, method: str | None = None) -> Any:
    message = {"invalid_choice": "“%(value)s” is not one of the choices."}
    return filters.ChoiceFilter(
        field_name,
        label=label,
        method=method,
        empty_label="Any",
        widget=LongSelect,
        error_messages=message,
    )


def _day(label: str, method: str) -> Any:
    return filters.DateFilter(label=label, method=method, **A_DAY)


class FilterForm(forms.Form):
    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "That is before the first date.")


class ScarFilter(filters.FilterSet):  # type: ignore[misc]
    # The search comes last, in `ids`, since it is not a query.
    q = filters.CharFilter(
        label="Search", method=lambda scars, *_: scars, max_length=200, widget=forms.SearchInput
    )
    review = _choice("Review", method="by_review")
    flag = _choice("Flag", method="by_flag")
    sort = filters.ChoiceFilter(
        label="Order", choices=list(SORTS.items()), method="in_order", empty_label=None
    )
    chronicle = _choice("Chronicle", "chronicle_id")
    character = _choice("Character", "character__uuid")
    player = _choice("Player", "character__player__uuid")
    pack = _choice("Pack", method="by_pack")
    grade = _choice("Grade", method="by_grade")
    cause = _choice("Cause", method="by_cause")
    scene = _choice("Scene", method="by_scene")
    storyteller = _choice("Storyteller", "storyteller__uuid")
    since = _day("From", "from_day")
    until = _day("To", "to_day")

    class Meta:
        form = FilterForm

    def __init__(self, data: Any, chronicles: Sequence[Chronicle]) -> None:
        scars = BattleScar.objects.filter(chronicle__in=chronicles)
        in_scope = Q(chronicle__in=chronicles)
        bearers = Character.objects.filter(in_scope, copy_of="").order_by("id")
        self.packs_as_stored = list(bearers.values_list("pack", flat=True))
        packs = pack_spellings(self.packs_as_stored)
        super().__init__(with_pack_as_listed(data, packs), scars.order_by("-gained_at", "-id"))
        self.chronicles = chronicles
        self.reviews = {**review_states(), HEALED: ("Healed", STANDS & Q(healed=True))}
        used = {DEATH, *(grade for each in chronicles for grade in grades_in_use(each))}
        labels = (pair for each in chronicles for pair in grade_labels(each).items())
        self.grades = {grade: label for grade, label in labels if grade in used}
        self.causes = {k: v for each in chronicles for k, v in causes_shown(each).items()}
        members = Member.objects.filter(in_scope).exclude(name="").order_by("id")
        scenes = Scene.objects.filter(in_scope).order_by("-started_at", "-id")
        choices: dict[str, Iterable[tuple[Any, Any]]] = {
            "review": ((k, TURNS.get(k, label)) for k, (label, _) in self.reviews.items()),
            "flag": [("any", "Anything flagged"), *((k, label) for k, (label, _) in FLAGS.items())],
            "chronicle": [(each.pk, each.name) for each in chronicles],
            "character": by_label(bearers.values_list("uuid", "name")),
            "player": by_label(members.filter(role="player").values_list("uuid", "name")),
            "pack": ((each, each) for each in packs.values()),
            "grade": [*self.grades.items(), (OWED, owed_label(*chronicles))],
            "cause": ((key, label) for key, (label, _) in self.causes.items()),
            "scene": scenes.values_list("uuid", "name"),
            "storyteller": by_label(members.exclude(role="player").values_list("uuid", "name")),
        }
        for name, options in choices.items():
            self.filters[name].extra["choices"] = list(options)
        if len(chronicles) == 1:
            del self.filters["chronicle"]
            one_of_each = (
                bearers.order_by().values("pack").annotate(first=Min("pk")).values("first")
            )
            self.filters["pack"].label = chronicles[0].pack_label(
                list(chronicles[0].characters.filter(pk__in=one_of_each))
            )
            self.filters["storyteller"].label = chronicles[0].words.storyteller.title()
        if not any(map(has_chops, chronicles)):
            self._leave_out("flag", *OF_CHOPS)
        if not WITH_COLLEAGUES.filter(in_scope).exists():
            self._leave_out("flag", *OF_COLLEAGUES)
        self.is_graded = any(map(is_graded, chronicles))
        if not self.is_graded:
            self._leave_out("flag", *OF_GRADES)
            self._leave_out("grade", OWED)
            self._leave_out("sort", "grade", "-grade")

    def _leave_out(self, name: str, *keys: str) -> None:
        extra = self.filters[name].extra
        extra["choices"] = [each for each in extra["choices"] if each[0] not in keys]

    def ids(self) -> Any:
        """Of all that it finds, in order: a list, or a query that is sliced like one."""
        if not self.is_valid():
            return []
        text, sort = self.form.cleaned_data["q"], self.form.cleaned_data["sort"] or ""
        found = (
            search.matching(self.qs, text, self.chronicles)
            if text
            else self.qs.values_list("pk", flat=True)
        )
        if sort.lstrip("-") != "character":
            return found
        names = dict(self.qs.values_list("pk", "character__name"))
        return sorted(found, key=lambda pk: natural(names.get(pk, "")), reverse=sort != "character")

    def by_pack(self, scars: Scars, name: str, pack: str) -> Scars:
        alike = {each for each in self.packs_as_stored if pack_key(each) == pack_key(pack)}
        return scars.filter(character__pack__in=alike)

    def by_review(self, scars: Scars, name: str, review: str) -> Scars:
        return scars.filter(self.reviews[review][1])

    def by_cause(self, scars: Scars, name: str, cause: str) -> Scars:
        return scars.filter(self.causes[cause][1])

    def by_scene(self, scars: Scars, name: str, uuid: str) -> Scars:
        scenes = Scene.objects.filter(chronicle__in=self.chronicles, uuid=uuid)
        return scar_rows.with_setting(scars).filter(setting__in=scenes.values("pk"))

    def by_flag(self, scars: Scars, name: str, flag: str) -> Scars:
        return scars.filter(FLAGS[flag][1] if flag in FLAGS else ANY_FLAG)

    def by_grade(self, scars: Scars, name: str, grade: str) -> Scars:
        return scars.filter(grade="" if grade == OWED else grade)

    def from_day(self, scars: Scars, name: str, day: date) -> Scars:
        return scars.filter(self._gained_since(day))

    def to_day(self, scars: Scars, name: str, day: date) -> Scars:
        return scars.exclude(self._gained_since(day + timedelta(days=1)))

    def _gained_since(self, day: date) -> Q:
        each = (Q(chronicle=c, gained_at__gte=c.start_of(day)) for c in self.chronicles)
        return reduce(or_, each)

    def in_order(self, scars: Scars, name: str, sort: str) -> Scars:
        """Names are sorted last, in `ids`."""
        if sort.lstrip("-") != "grade":
            return scars.reverse() if sort == "date" else scars
        ungraded = {each.system.scars.ungraded for each in self.chronicles}
        ranked = enumerate((grade for grade in self.grades if grade not in ungraded), 1)
        severity = Case(*(When(grade=grade, then=rank) for rank, grade in ranked), default=0)
        return scars.order_by(
            severity.desc() if sort.startswith("-") else severity, "-gained_at", "-id"
        )
