"""A fight for the benchmarks, made through the write path."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore

from larp import access
from larp.models import Character, Member, Reveal, Scene, User
from larp.play import acts, cast, chronicles, roster, scenes
from larp.play.envelope import Envelope
from larp.play.write import Deed, write
from rules.commands import Command
from rules.minds_eye import MINDS_EYE


@dataclass
class Fight:
    member: Member
    scene: Scene
    cast: list[Character]
    session: str

    def write(self, deed: Deed, **envelope: Any) -> None:
        write(
            Envelope(self.member.chronicle_id, self.member.pk, scene=self.scene.uuid, **envelope),
            deed,
        )

    def create(self, count: int) -> list[Character]:
        roll = self.member.chronicle.characters.select_related("card").order_by("id")
        first = roll.count()
        newcomers = [
            roster.Newcomer(
                f"Garou {number}",
                MINDS_EYE.new_state(
                    {"breed": "metis", "rage": 1 + number % 9, "willpower": 1 + number % 7}
                ),
                player=f"Player {number}",
            )
            for number in range(first, first + count)
        ]
        self.write(partial(roster.create, newcomers=newcomers))
        return list(roll[first:])

    def do(self, characters: list[Character], command: Command) -> None:
        uuids = [character.uuid for character in characters]
        self.write(lambda draft: acts.apply(draft, draft.characters(uuids), command))


def start_fight(name: str, size: int) -> Fight:
    """Metis, who regenerate in any form, and whose tracks every player can see."""
    user = User.objects.create(username=name)
    member = chronicles.found(user, MINDS_EYE.key, name=name)
    chronicle = member.chronicle
    write(Envelope(chronicle.pk, member.pk), partial(scenes.start_scene, name=name))
    signed_in = {
        SESSION_KEY: str(user.pk),
        BACKEND_SESSION_KEY: "django.contrib.auth.backends.ModelBackend",
        HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    fight = Fight(member, chronicle.scenes.get(), [], _session(signed_in))
    fight.cast = fight.create(size)
    uuids = [character.uuid for character in fight.cast]
    fight.write(partial(cast.add, uuids=uuids, shown=cast.Shown(Reveal.TRACK)))
    fight.write(scenes.start_fight)
    return fight


def player_session(character: Character) -> str:
    return _session({access.CARDS: [character.card.code]})


def _session(values: dict[str, Any]) -> str:
    session = SessionStore()
    session.update(values)
    session.create()
    return str(session.session_key)
