"""Dialogs about a scene and its cast."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property

from django import forms

from larp.dialogs.dialog import Dialog, FormT
from larp.history import endings
from larp.live.fragments import Tap, command
from larp.models import foes
from larp.play.scenes.lifecycle import left_early
from larp.taps import cast, scenes
from larp.taps.encounters import PreparedForm

PACKS_OFFERED = 10


class PassTime(Dialog[scenes.PassTimeForm]):
    template = "commands/pass_time.html"

    def lay_out(self) -> None:
        self.intro = "For everyone in the scene. What falls due meanwhile happens in order."


class EndScene(Dialog[scenes.EndSceneForm]):
    template = "commands/end_scene.html"

    def lay_out(self) -> None:
        scene = self.form.scene
        cast = self.chronicle.characters.filter(scene=scene).order_by("position")
        concerned = [*cast, *left_early(scene)]
        self.loose_ends = endings.loose_ends(scene, concerned)
        self.endings = endings.endings(concerned)
        self.all_clear = not (self.loose_ends or any(e.needs_settling for e in self.endings))

    def asked_fields(self) -> list[forms.BoundField]:
        """Each box is drawn beside its character, and none is a way on after a refusal."""
        return []


class Adding(Dialog[FormT]):
    template = "commands/add.html"
    WAYS_IN = (
        ("add", "From the roster"),
        ("prepared", "Prepared"),
        ("walk_in", "Walk-in"),
        ("minor_npcs", "Minor NPCs"),
    )
    INTROS = {
        "walk_in": "A full character, from a name and a kind. Fill in the sheet later.",
        "minor_npcs": "Minor NPCs ask no questions, leave no record, and die without confirmation.",
    }

    def lay_out(self) -> None:
        self.title, self.submit_label = "Add to the scene", "Add"
        self.intro = self.INTROS.get(self.submission.action, "")


class AddingFromRoster(Adding[cast.AddForm]):
    template = "commands/add_from_roster.html"

    def groups(self) -> list[Tap]:
        """Everyone here, and each pack. Nobody is taken out of another scene this way."""
        free = [each for each in self.form.listed if not each.scene_id]
        here = [each for each in free if each.here]
        # Once people check in, a pack means those of it who came.
        packs = defaultdict(list)
        for character in here or free:
            packs[character.pack.casefold()].append(character)
        packs.pop("", None)
        largest = sorted(packs.values(), key=len, reverse=True)[:PACKS_OFFERED]
        named = [("Everyone here", here), *sorted((them[0].pack, them) for them in largest)]
        return [
            Tap(name, command("add", characters=[each.uuid for each in them]), hint=str(len(them)))
            for name, them in named
            if them
        ]


class AddingPrepared(Adding[PreparedForm]):
    template = "commands/add_prepared.html"

    @cached_property
    def encounters(self) -> tuple[Tap, ...]:
        return tuple(
            Tap(each.name, command("prepared", encounter=each.uuid), hint=each.summary)
            for each in foes.prepared(self.chronicle)
        )

    def offers(self) -> Hashable:
        return self.encounters, tuple(self.form.blocks)


class Show(Dialog[cast.ShowForm]):
    def lay_out(self) -> None:
        self.title, self.submit_label = f"What players see of {self.submission.names}", "Save"


class Move(Dialog[cast.MoveForm]):
    def lay_out(self) -> None:
        self.title = f"Move {self.submission.names}"
        self.intro = "What they have used, and what is running, carries on."
