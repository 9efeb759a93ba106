"""Which players' cards to list and to draw."""

import re

from django import forms
from django.db.models import QuerySet

from larp.models import Card, Character
from larp.text.fields import Line
from larp.text.names import has_words, natural


class CardChoiceForm(forms.Form):
    q = Line(required=False, max_length=200)
    of = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def ticked(self) -> list[int]:
        """The ids of their characters."""
        return [int(each) for each in self["of"].data or () if re.fullmatch("[0-9]{1,9}", each)]

    def among(self, cards: QuerySet[Card]) -> list[Card]:
        if not self.is_valid():
            return []
        if "npcs" not in self.data:
            cards = cards.filter(character__npc=False)
        wanted = self.cleaned_data["q"]
        return [card for card in in_order(cards) if has_words(_said(card.character), wanted)]


def in_order(cards: QuerySet[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: (natural(card.character.name), card.pk))


def _said(character: Character) -> str:
    return f"{character} {character.player_name} {character.pack} {'NPC' * character.npc}"
