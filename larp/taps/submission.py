"""A command as it reaches the one endpoint: who sent it, about whom, and what she saw."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from larp.forms.keyed import drawn_key, key_field
from larp.models import Character, Chronicle, Member, Scene
from larp.models.scene import LARGEST_CAST
from larp.play.transaction.envelope import Envelope
from larp.text.fields import UUIDListField
from rules import Refusal


class EnvelopeForm(forms.Form):
    action = forms.CharField(max_length=100)
    key = key_field()
    member = forms.UUIDField(required=False)
    scene = forms.UUIDField(required=False)
    fight = forms.IntegerField(required=False, min_value=0, max_value=10**9)
    round = forms.IntegerField(required=False, min_value=0, max_value=10**9)
    question = forms.CharField(required=False, max_length=100)
    # Milliseconds since the tap. A phone's clock may be wrong, but it still measures that.
    age = forms.IntegerField(required=False, min_value=0, max_value=10**12)
    target = UUIDListField(required=False, most=LARGEST_CAST)

    def envelope(self, member: Member) -> Envelope:
        given = self.cleaned_data
        seen = {name: given[name] for name in ("scene", "fight", "round", "question")}
        seen["made_at"] = timezone.now() - timedelta(milliseconds=given["age"] or 0)
        return Envelope(member.chronicle_id, member.pk, given["key"] or drawn_key(), **seen)


@dataclass
class Submission:
    chronicle: Chronicle
    member: Member
    envelope: Envelope
    action: str
    target_ids: list[UUID]

    @cached_property
    def scene(self) -> Scene | None:
        if self.envelope.scene is None:
            return None
        return self.chronicle.scenes.filter(uuid=self.envelope.scene).first()

    @cached_property
    def targets(self) -> list[Character]:
        rows = self.chronicle.characters.filter(uuid__in=self.target_ids)
        found = sorted(rows, key=lambda each: each.position)
        if len(found) < len(self.target_ids):
            raise Refusal(
                "That character is not in this chronicle, or was never added.", code="not_found"
            )
        return found

    @cached_property
    def states_in_mind(self) -> list[Any]:
        """Of the targets, or with none of a board's cast. They decide which words are used."""
        concerned = self.chronicle.characters.filter(uuid__in=self.target_ids)
        if not self.member.is_staff:
            concerned = concerned.filter(player=self.member)
        elif self.scene and not self.target_ids:
            concerned = self.chronicle.characters.filter(scene=self.scene)
        return [each.state for each in concerned]

    @property
    def names(self) -> str:
        names = [target.name for target in self.targets]
        return ", ".join(names) if len(names) < 5 else f"{len(names)} characters"

    def need_targets(self) -> list[Character]:
        if not self.targets:
            raise Refusal("Choose a character first.", code="required")
        return self.targets

    def need_scene(self) -> Scene:
        if self.scene is None:
            raise Refusal("That needs a scene.", code="no_scene")
        return self.scene

    def carried(self) -> list[tuple[str, object]]:
        """The hidden fields that take this envelope through a dialog."""
        envelope = self.envelope
        single = {
            "key": envelope.key,
            "action": self.action,
            "member": self.member.uuid,
            "scene": envelope.scene,
            "fight": envelope.fight,
            "round": envelope.round,
            "question": envelope.question,
        }
        pairs = [(name, value) for name, value in single.items() if value not in (None, "")]
        return [*pairs, *(("target", uuid) for uuid in self.target_ids)]
