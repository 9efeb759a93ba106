"""Declarations, challenges and mobs, each turn about with plain hits in the same fight."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import cast

from benchmarks import seed
from benchmarks.client import Connection
from benchmarks.live import CAST, VIEWERS
from benchmarks.room import Room
from benchmarks.server import Server
from larp.models import Character
from larp.play.scenes import lifecycle, lineup, turns
from rules.minds_eye import trait_lists
from rules.minds_eye.state import State
from rules.minds_eye.traits import Refresh
from rules.wod.marks import SetTrack

DECLARING = 40
MOB = 5
# In each round, this many times: some plain hits, a challenge and a mob.
BOUTS = 5
WARM_UP = 1
TRAITS = 7
# It does one level.
WEAPON = "Knife"
QUIET_SECONDS = 0.3


def measure(server: Server, quick: bool) -> dict[str, float]:
    sheet = {"physical_traits": ("Tough",) * TRAITS, "abilities": ("Melee",)}
    fight = seed.start_fight("mass combat", CAST, **sheet)
    fight.write(partial(turns.switch, on=True))
    seated = lineup.by_seat(
        Character.objects.filter(scene=fight.scene).prefetch_related("chronicle")
    )
    fight.cast = [seated[slot.first.id] for slot in lineup.order_of(seated.values()).slots]
    times = asyncio.run(_Battle(Room(fight, server.port, VIEWERS)).play(4 if quick else 20))
    hit, challenge, mob = (median(times[each]) for each in ("hit", "challenge", "mob"))
    declare, hits = median(times["declare"]), median(times["hits"])
    return {
        "plain_hit_ms": hit,
        "challenge_ms": challenge,
        "challenge_ratio": challenge / hit,
        "mob_ms": mob,
        "mob_ratio": mob / hit,
        "declare_40_ms": declare,
        "plain_hits_40_ms": hits,
        "declare_ratio": declare / hits,
    }


class _Battle:
    """The cast is in the order of turns. The first 40 attack the last 20."""

    def __init__(self, room: Room) -> None:
        self.room, self.cast = room, room.fight.cast
        self.phones = {each: seed.player_session(each) for each in self.cast[:DECLARING]}
        attackers, targets = iter(self.phones), iter(self.cast[DECLARING:])
        sizes = [1, MOB] * BOUTS + [1] * (DECLARING - (1 + MOB) * BOUTS)
        self.attacks = [([next(attackers) for _ in range(size)], next(targets)) for size in sizes]
        self.traits = _physical_traits(self.cast[0])
        self.times = defaultdict[str, list[float]](list)

    async def play(self, rounds: int) -> dict[str, list[float]]:
        await self.room.open()
        for round in range(1, WARM_UP + rounds + 1):
            if round == WARM_UP + 1:
                self.times.clear()
            self.times["declare"].append(await self._declare(round))
            for bout in range(BOUTS):
                for number in range(bout, DECLARING, BOUTS):
                    self.times["hit"].append(await self.room.hit(number))
                alone, mob = self.attacks[2 * bout : 2 * bout + 2]
                self.times["challenge"].append(await self.room.send(_challenge(*alone)))
                self.times["mob"].append(await self.room.send(_challenge(*mob)))
            self.times["hits"].append(sum(self.times["hit"][-DECLARING:]))
            await asyncio.to_thread(self._check)
            await asyncio.to_thread(self._start_afresh, round)
            shown = (_until_shown(each, f"Round {round + 1}") for each in self.room.viewers)
            await asyncio.wait_for(asyncio.gather(*shown), 60)
        self.room.close()
        return self.times

    async def _declare(self, round: int) -> float:
        room = self.room
        phones = {each: await room.dial(session) for each, session in self.phones.items()}
        same = {"action": "declare", "attack": WEAPON, "scene": room.fight.scene.uuid}
        sending = [
            phones[each].fetch(
                room.commands, same | {"target": each.uuid, "at": target.seat, "round": round}
            )
            for attackers, target in self.attacks
            for each in attackers
        ]
        arrivals = asyncio.gather(*(self._has_all(each, round) for each in room.boards))
        start = time.perf_counter()
        await asyncio.gather(*sending)
        last: float = max(await asyncio.wait_for(arrivals, 60))
        for phone in phones.values():
            phone.close()
        if await room.watch_for(QUIET_SECONDS) & {*room.phones[DECLARING:]}:
            raise RuntimeError("A declaration was sent to somebody else's phone.")
        return (last - start) * 1000

    async def _has_all(self, board: Connection, round: int) -> float:
        declared = re.compile(rf'id="declared-([-\w]+)"[^>]*"round": ?{round}\b')
        missing = {str(each.uuid) for each in self.phones}
        while missing:
            arrived = await board.next_change()
            missing -= set(declared.findall(board.message.decode()))
        return arrived

    def _check(self) -> None:
        """A tap that was only set aside to wait would be answered quickly too."""
        played = self.attacks[: 2 * BOUTS]
        beaten = Counter({target: len(attackers) for attackers, target in played})
        acted = {each: len(attackers) for attackers, _ in played for each in attackers}
        for each in Character.objects.filter(scene=self.room.fight.scene):
            state, house = cast(State, each.state), each.chronicle.house
            found = (
                len(state.marks),
                self.traits - _physical_traits(each),
                not trait_lists.left(state, house, "abilities"),
                bool(each.turn and each.turn.taken),
            )
            wounds = beaten[each] + (each in self.phones)
            if found != (due := (wounds, beaten[each], acted.get(each) == 1, each in acted)):
                raise RuntimeError(
                    f"{each}: wounds, traits, retest and turn are {found}, not {due}."
                )

    def _start_afresh(self, round: int) -> None:
        self.room.fight.do(self.cast, SetTrack(""))
        self.room.fight.do(self.cast, Refresh(stamina=True))
        self.room.fight.write(lifecycle.next_round, round=round)


async def _until_shown(viewer: Connection, words: str) -> None:
    await viewer.next_change()
    while words.encode() not in viewer.message:
        await viewer.next_change()


def _physical_traits(character: Character) -> int:
    return len(trait_lists.left(cast(State, character.state), character.chronicle.house))


def _challenge(attackers: Sequence[Character], target: Character) -> dict[str, object]:
    form: dict[str, object] = {"action": "challenge", "target": target.uuid}
    for number, each in enumerate(attackers, 1):
        nth = f"_{number}" if number > 1 else ""
        form |= {f"attacker{nth}": each.uuid, f"result{nth}": "won"}
        form[f"attacking{nth}_attack"] = WEAPON
    return form if attackers[1:] else form | {"attacking_retests": "abilities:Melee"}
