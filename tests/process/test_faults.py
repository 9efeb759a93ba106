"""Commands from eight clients, through dropped replies, repeats and kill -9.

SCARBOOK_TEST_FAULTS=full makes it 10,000 commands and 20 kills.
"""

import os
import random
import re
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from uuid import UUID

import httpx
import psycopg

from tests.process.visitor import Visitor
from tests.programs import scarbook

COMMANDS, KILLS = (10_000, 20) if os.environ.get("SCARBOOK_TEST_FAULTS") == "full" else (400, 3)
CLIENTS = 8
LONGEST_SECONDS = 120 + COMMANDS / 5
NAMES = ("Ash", "Brenna", "Cinder", "Dov", "Echo", "Marta", "Silent")
SECOND_ATTACKER = {"attacking_2_attack": "Fist", "result_2": "lost"}
TAPS = [
    *[{"action": "hit", "preset": weapon} for weapon in ("Fist", "Gun", "Claws")],
    *[{"action": "heal", "source": "Gift", "levels": 3, "reaches_aggravated": "on"}] * 2,
    *[{"action": action} for action in ("spend_willpower", "regain_willpower", "rage_heal")],
    {"action": "rage_heal_scar", "chop": "tied"},
    *[{"action": "challenge", "attacking_attack": "Fist", "result": r} for r in ("won", "lost")],
    {"action": "challenge", "attacking_attack": "Fist", "result": "won", **SECOND_ATTACKER},
    {"action": "declare", "words": "Runs"},
    {"action": "declare", "attack": "Fist"},
    {"action": "own_challenge", "result": "relented", "category": "social"},
    {"action": "no_frenzy"},
    {"action": "power", "power": "Resist Pain"},
    {"action": "wield", "preset": "Sword"},
    *[{"action": action} for action in ("buy_action", "lose_trait", "settle_leftovers")],
    *[{"action": "here", "absent": absent} for absent in ("", "1")],
    *[{"action": "side", "side": side} for side in ("allies", "neutral")],
    # Done, or Next round once all have acted.
    *[{"action": "play_on"}] * 2,
    {"action": "play_on", "waits": True},
]
NOT_ACTS = ("end_turn", "wait_own_turn", "declare", "own_challenge", "next_round", "here", "side")
OVERRULED = ("heal", "spend_willpower", "power", "buy_action", "lose_trait", "challenge")


def playing_on(client, waits):
    board = client.visit()
    if slot := re.search(r'id="done-[^>]*action=end_turn&amp;slot=([\w-]{36}\.\d+)', board):
        if waits:
            last = ".".join(re.findall(r'id="turn-([\w-]{36})-(\d+)"', board)[-1])
            uuid = slot[1].partition(".")[0]
            return {"action": "wait_own_turn", "target": uuid, "slot": slot[1], "after": last}
        return {"action": "end_turn", "slot": slot[1]}
    return {"action": "next_round", "round": re.search(r'name="round" value="(\d+)', board)[1]}


def query(server, tmp_path, sql):
    url = server.env.get("DATABASE_URL")
    database = (
        psycopg.connect(url) if url else sqlite3.connect(tmp_path / "data" / "scarbook.sqlite3")
    )
    with closing(database):
        return database.execute(sql).fetchall()


def test_every_acknowledged_command_is_in_the_journal_exactly_once(serve, tmp_path):
    server = serve("--demo")
    clients = [Visitor(server, "Storyteller") for _ in range(CLIENTS)]
    clients[0].command("challenges_on")
    deadline = time.monotonic() + LONGEST_SECONDS
    saved, refused, mishaps, stop = {}, set(), Counter(), threading.Event()
    challengers = []

    def settle(client, chance, tap):
        """As a page does: send until a reply names the key."""
        while time.monotonic() < deadline and not stop.is_set():
            try:
                # Sometimes she hangs up before the reply, and sometimes it never reaches her.
                # Only on a hit, which is never refused, so no abandoned copy lands after a refusal.
                client.timeout = 0.002 if tap["action"] == "hit" and chance.random() < 0.3 else 20
                if tap["action"] == "play_on":
                    tap |= playing_on(client, tap.pop("waits", False))
                reply = client.command(**tap)
            except httpx.TransportError:
                mishaps["broken connections"] += 1
                time.sleep(0.1)
                continue
            assert reply.status_code in (200, 422, 503), reply.text
            if chance.random() < 0.05:
                mishaps["dropped replies"] += 1
            elif reply.headers.get("Scarbook-Key") == tap["key"]:
                # One that was held up until play had passed it is "unneeded", and saves nothing.
                return reply.headers.get("Scarbook-Saved") == "yes"
        raise TimeoutError(tap)

    def play(number):
        client, chance, network = clients[number], random.Random(number), random.Random(-number)
        for count in range(COMMANDS // CLIENTS):
            target = client.uuid_of(chance.choice(NAMES))
            # Overruled where they can be, so that most commands have something to save.
            tap = {**chance.choice(TAPS), "target": target, "key": f"tap-{number}-{count}"}
            if tap["action"] in OVERRULED:
                tap |= {"anyway": 1, "reason": "Fault test"}
            if tap["action"] == "challenge":
                tap["attacker"] = client.uuid_of(chance.choice(NAMES))
            if "result_2" in tap:
                tap["attacker_2"] = client.uuid_of(chance.choice(NAMES))
            if tap["action"] == "own_challenge" or "attack" in tap:
                tap["at"] = client.seat_of(chance.choice(NAMES))
            if not settle(client, network, tap):
                refused.add(tap["key"])
                continue
            saved[tap["key"]] = tap["action"], UUID(target)
            challengers.extend(
                (tap["key"], UUID(tap[each])) for each in ("attacker", "attacker_2") if each in tap
            )
            if chance.random() < 0.1:
                mishaps["repeats"] += 1
                assert settle(client, network, tap)

    moments = sorted(random.Random(0).sample(range(COMMANDS // 20, COMMANDS * 9 // 10), KILLS))
    with ThreadPoolExecutor(CLIENTS) as pool:
        playing = [pool.submit(play, number) for number in range(CLIENTS)]
        try:
            for moment in moments:
                while len(saved) + len(refused) < moment and not all(
                    each.done() for each in playing
                ):
                    time.sleep(0.005)
                server.process.kill()
                server.process.wait()
                server = serve(port=server.port)
            for each in playing:
                each.result()
        finally:
            stop.set()
            for client in clients:
                client.close()

    keys = query(server, tmp_path, "SELECT key FROM larp_entry WHERE key LIKE 'tap-%'")
    acts = query(
        server,
        tmp_path,
        "SELECT e.key, c.uuid FROM larp_entry e LEFT JOIN larp_step s ON s.entry_id = e.id "
        "LEFT JOIN larp_character c ON c.id = s.character_id "
        "WHERE e.key LIKE 'tap-%' AND e.kind = 'act' "
        # A challenge may also pass the turn to a bystander.
        "AND CAST(s.command AS TEXT) NOT LIKE '%pass_turn%'",
    )
    print(f"{len(saved)} saved, {len(refused)} refused, {KILLS} kills, {dict(mishaps)}")
    assert sorted(key for (key,) in keys) == sorted(saved)
    on_one = [(key, uuid) for key, (action, uuid) in saved.items() if action not in NOT_ACTS]
    assert Counter((key, UUID(str(uuid))) for key, uuid in acts) == Counter([*on_one, *challengers])
    assert {action for action, _ in saved.values()} >= {
        "end_turn",
        "power",
        "here",
        "side",
        "declare",
    }
    # Some challenges had one attacker, and some a mob.
    assert set(Counter(key for key, _ in challengers).values()) == {1, 2}
    waiting = query(server, tmp_path, "SELECT key FROM larp_waitingcommand WHERE stage != ''")
    duels = sorted(key for key, (action, _) in saved.items() if action == "own_challenge")
    assert sorted(key for (key,) in waiting) == duels != []
    assert len(saved) + len(refused) == COMMANDS
    assert len(saved) > COMMANDS / 2
    assert len(mishaps) == 3
    assert scarbook(server.env, "verify").returncode == 0
