"""Passing the turn and ending the round, with Gifts running, before 50 open screens."""

import asyncio
from functools import partial

from benchmarks import seed
from benchmarks.live import CAST, VIEWERS, WARM_UP
from benchmarks.room import Room, figures
from benchmarks.server import Server
from larp.models import Character
from larp.play.scenes import lineup, turns
from rules.minds_eye.gifts import UseGift

PASSED_EACH_ROUND = 5


def measure(server: Server, quick: bool) -> dict[str, float]:
    fight = seed.start_fight("turns", CAST)
    fight.write(partial(turns.switch, on=True))
    fight.do(fight.cast[::2], UseGift("Razor Claws", lasts="scene", claws=1))
    fight.do(fight.cast[1::4], UseGift("Might", lasts="scene", traits=3))
    return asyncio.run(_play(Room(fight, server.port, VIEWERS), 20 if quick else 100))


def _next_turns(fight: seed.Fight) -> list[str]:
    order = lineup.order_of(
        Character.objects.filter(scene=fight.scene).prefetch_related("chronicle")
    )
    return [slot.id for slot in order.slots[:PASSED_EACH_ROUND]]


async def _play(room: Room, rounds: int) -> dict[str, float]:
    passes, round_ends, cast = [], [], [each.uuid for each in room.fight.cast]
    await room.open()
    for number in range(1, WARM_UP + rounds + 1):
        for slot in await asyncio.to_thread(_next_turns, room.fight):
            passes.append(await room.send({"action": "end_turn", "slot": slot}))
        # Everyone is hurt in every round, so that all 60 regenerate and every screen changes.
        await room.send({"action": "hit", "preset": "Knife", "target": cast})
        round_ends.append(await room.send({"action": "next_round", "round": number}))
    room.close()
    turn = figures("turn", passes[PASSED_EACH_ROUND * WARM_UP :])
    return turn | figures("round", round_ends[WARM_UP:])
