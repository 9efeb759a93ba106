"""Which players' cards to list and to draw."""

import re

from django import forms
from django.db.models import Q, QuerySet

from larp.models import Card
from larp.text.fields import Line


class CardChoiceForm(forms.Form):
    q = Line(required=False, max_length=200)
    of = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def ticked(self) -> list[int]:
        """The ids of their characters."""
        return [int(each) for each in self["of"].data or () if re.fullmatch("[0-9]{1,9}", each)]

    def among(self, cards: QuerySet[Card]) -> QuerySet[Card]:
        if not self.is_valid():
            return cards.none()
        if "npcs" not in self.data:
            cards = cards.filter(character__npc=False)
        wanted = self.cleaned_data["q"]
        return cards.filter(
            Q(character__name__icontains=wanted)
            | Q(character__player__name__icontains=wanted)
            | Q(character__pack__icontains=wanted)
        )
