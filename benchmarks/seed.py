"""A fight for the benchmarks, made through the write path."""

import random
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from larp.models import BattleScar, Character, Member, Reveal, Role, Scene, User
from larp.play.admin import chronicles
from larp.play.commands import applying
from larp.play.roster import character_edits
from larp.play.scenes import cast, lifecycle
from larp.play.scenes.disguises import Shown
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import Operation, execute
from larp.security import access
from rules.commands import Command
from rules.minds_eye import MINDS_EYE


@dataclass
class Fight:
    member: Member
    scene: Scene
    cast: list[Character]
    session: str

    def write(self, operation: Operation, **envelope: Any) -> None:
        execute(
            Envelope(self.member.chronicle_id, self.member.pk, scene=self.scene.uuid, **envelope),
            operation,
        )

    def create(self, count: int, **sheet: Any) -> list[Character]:
        roll = self.member.chronicle.characters.select_related("card").order_by("id")
        first = roll.count()
        newcomers = [
            character_edits.Newcomer(
                f"Garou {number}",
                MINDS_EYE.new_state(
                    {"breed": "metis", "rage": 1 + number % 9, "willpower": 1 + number % 7} | sheet
                ),
                player=f"Player {number}",
            )
            for number in range(first, first + count)
        ]
        self.write(partial(character_edits.create, newcomers=newcomers))
        return list(roll[first:])

    def storyteller(self, number: int) -> str:
        """Her session."""
        user, _ = User.objects.get_or_create(username=f"storyteller {number}")
        self.member.chronicle.members.get_or_create(user=user, role=Role.STORYTELLER)
        return _signed_in(user)

    def do(self, characters: list[Character], command: Command) -> None:
        uuids = [character.uuid for character in characters]
        self.write(lambda draft: applying.apply(draft, draft.characters(uuids), command))


def start_fight(name: str, size: int, **sheet: Any) -> Fight:
    """Metis, who regenerate in any form, and whose tracks every player can see."""
    user = User.objects.create(username=name)
    member = chronicles.found(user, MINDS_EYE.key, name=name)
    chronicle = member.chronicle
    execute(Envelope(chronicle.pk, member.pk), partial(lifecycle.start_scene, name=name))
    fight = Fight(member, chronicle.scenes.get(), [], _signed_in(user))
    fight.cast = fight.create(size, **sheet)
    uuids = [character.uuid for character in fight.cast]
    fight.write(partial(cast.add, uuids=uuids, shown=Shown(Reveal.TRACK)))
    fight.write(lifecycle.start_fight)
    return fight


def _signed_in(user: User) -> str:
    return _session(
        {
            SESSION_KEY: str(user.pk),
            BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
    )


def player_session(character: Character) -> str:
    return _session({access.CARDS: [character.card.code]})


def _session(values: dict[str, Any]) -> str:
    session = SessionStore()
    session.update(values)
    session.create()
    return str(session.session_key)


def add_scars(fight: Fight, numbers: range) -> None:
    """In bulk, since playing them would take minutes."""
    chronicle, chance, now = fight.member.chronicle, random.Random(1), timezone.now()
    entry = chronicle.entries.latest("number")
    BattleScar.objects.bulk_create(
        BattleScar(
            chronicle=chronicle,
            character=chance.choice(fight.cast),
            origin=str(number),
            cause="rage_heal",
            grade=(grade := chance.choice(list(chronicle.system.scars.grades))),
            played_grade=grade,
            own_chop=chance.random() < 0.3,
            name=f"Scar {number}",
            description="A claw left four long furrows across the shoulder.",
            scene=fight.scene,
            gained_at=now - timedelta(hours=number),
            entry=entry,
            last_entry=entry,
            recorded_by=fight.member,
            storyteller=fight.member,
        )
        for number in numbers
    )
