"""Form fields for things that people type in words."""

import re
from datetime import date, datetime
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.text import tally
from rules.commands import DAY, HOUR, LONGEST_WAIT, MINUTE, MONTH
from rules.core.display import counted, span

UNITS = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": MONTH,
    "year": 365 * DAY,
}
SHORT_UNITS = {"hr": "hour", "wk": "week", "yr": "year"}
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(NUMBER_WORDS.split(), 1)}
# Just under what a workbook's cell can hold.
LONGEST_LIST = 30_000
FIRST_YEAR = 1900


class UUIDListField(forms.Field):
    """The characters that were ticked, each once."""

    widget = forms.MultipleHiddenInput

    def __init__(self, *, most: int | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most = most

    def to_python(self, value: Any) -> list[UUID]:
        if self.most and len(value or ()) > self.most:
            raise forms.ValidationError(f"Choose at most {self.most} characters.")
        return list(dict.fromkeys(forms.UUIDField().clean(each) for each in value or () if each))


class Line(forms.CharField):
    """One line of text, whatever was pasted."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Paragraph(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=2000, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


def past(when: date) -> None:
    if when.year < FIRST_YEAR:
        raise forms.ValidationError("That date is too long ago. Check the year.")
    if when > (timezone.now() if isinstance(when, datetime) else timezone.localdate()):
        raise forms.ValidationError("That date is in the future.")


class ListField(forms.Field):
    """Typed as text, and held as a tuple of names."""

    widget = forms.Textarea(attrs={"rows": 2})

    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most = most

    def text(self, value: Any) -> str:
        text: str = forms.CharField(required=False).clean(value)
        if len(text) > LONGEST_LIST:
            raise forms.ValidationError(f"That is longer than {LONGEST_LIST:,} letters.")
        return text

    def check_count(self, count: int) -> None:
        if count > self.most:
            raise forms.ValidationError(f"That is more than the limit of {self.most} in all.")

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(self.prepare_value(initial)) != self.to_python(data)
        except forms.ValidationError:
            return True


class TallyField(ListField):
    """ "Healthy 2, Bruised x3, Incapacitated" as one name for each box."""

    def __init__(self, *, or_number: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.or_number = or_number
        self.known = dict.fromkeys(self.initial or ())

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return tally.write(value, self.known)
        return str(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> tuple[str, ...] | int | None:
        if self.or_number and (number := re.fullmatch(r"([0-9]{1,9})(?:\.0)?", self.text(value))):
            self.check_count(int(number[1]))
            return int(number[1])
        try:
            counts = list(tally.read(self.text(value), self.known))
        except tally.Unclear as unclear:
            raise forms.ValidationError(str(unclear)) from unclear
        names: list[str] = []
        for name, count in counts:
            if count < 0:
                raise forms.ValidationError(f"{name} cannot be there {count} times.")
            self.check_count(len(names) + count)
            names += [name] * count
        return tuple(names) or None


class GameTimeField(forms.Field):
    """ "10 minutes", "two weeks" or "1h 30m", in seconds."""

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        unit = next(name for name in ("day", "hour", "minute", "second") if not value % UNITS[name])
        return counted(value // UNITS[unit], unit)

    def to_python(self, value: Any) -> int | None:
        text = " ".join(str(COUNTS.get(word, word)) for word in (value or "").lower().split())
        if not text:
            return None
        if text.startswith(("-", "−")):
            raise forms.ValidationError("Time cannot run backwards. Use Undo instead.")
        piece = r"(\d{1,12}(?:\.\d{1,3})?) *([a-z]+)"
        amounts = [(float(n), _unit(word)) for n, word in re.findall(piece, text)]
        if re.sub(rf"{piece}|and|[, ]", "", text) or not all(unit for _, unit in amounts):
            raise forms.ValidationError(
                "Write a number and a unit, such as “10 minutes” or “2 weeks”."
            )
        seconds = round(sum(count * unit for count, unit in amounts))
        if not 0 < seconds <= LONGEST_WAIT:
            raise forms.ValidationError(f"Time passes by 1 second to {span(LONGEST_WAIT)} at once.")
        return seconds


def _unit(word: str) -> int:
    singular = word.removesuffix("s") or "s"
    start = SHORT_UNITS.get(singular, singular)
    return next((size for name, size in UNITS.items() if name.startswith(start)), 0)
