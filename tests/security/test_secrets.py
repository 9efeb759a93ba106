"""A marker goes into all that a player must not see, and is looked for in all that she gets."""

import json
import re
from functools import partial

import pytest

from larp.live.feed import Feed, Watch
from larp.live.sheet import Sheet
from larp.play.roster import character_edits
from larp.play.scenes import cast
from larp.play.scenes.disguises import Shown
from larp.taps.acts import actions_for
from larp.taps.registry import TAPS
from tests import challenges, duels
from tests.dialog import Dialog
from tests.exchange import master
from tests.history.nights import end_night
from tests.play.order import HELD_UP, type_places
from tests.play.scar_pages import judge
from tests.security.routes import WHO_MAY, address
from tests.sept import GAROU, Person, form_of, text
from tests.travel import brings_in, issues, named, previews

MARKER = "XYZZY"
AWKWARD = '<img src=x> "O\'Dell" & Zoë 🐺 {{ 7|add:7 }} {name}'


def challenge_with_secrets(sept, name):
    """That character and Ash challenge each other. What lands on Ash, she is told."""
    teller, secret = sept.storyteller, sept.find(name).uuid
    spear = f"{MARKER} spear\tsource={MARKER}&lethal=1&traits=2&retest={MARKER}"
    own = {"retests": f"abilities:{MARKER}", "trait": MARKER}
    attacks, defends = ({f"{s}_{key}": own[key] for key in own} for s in ("attacking", "defending"))
    insists = partial(challenges.insists, sept, reason=MARKER)
    yield insists("social", name, "Ash", **attacks)
    yield insists("gift", name, "Ash", **attacks)
    yield insists("drawn", name, "Ash", attacking_attack=spear, **attacks)
    yield insists("gift", "Ash", name, **defends)
    yield insists("won", "Ash", name, attacking_attack="Fist", defending_attack=spear, **defends)
    yield insists("struck back", "Ash", name, defending_attack="Fist", **defends)
    second = {f"attacking_2_{key}": own[key] for key in own} | {"attacking_2_attack": spear}
    yield challenges.mob(sept, ("Brenna", name), "Ash", reason=MARKER, **second)
    yield challenges.mob(sept, ("Ash", name), "Brenna", reason=MARKER, **second)
    yield challenges.mob(sept, ("Brenna", "Ash"), name, reason=MARKER, **defends)
    # It stands, with what was against the rules noted.
    yield (entry := challenges.plays(sept, "drawn", name, "Ash", age=HELD_UP, **attacks))
    fixing = Dialog(teller, "change_challenge", entry=entry.uuid)
    yield fixing.press(result="lost", reason=MARKER).apply()
    assert fixing.saved
    yield teller.corrects("void", entry=entry.uuid, reason=MARKER)
    assert str(secret) in str(sept.find("Ash").last_step.command)
    for each in ("Ash", name):
        yield teller.does("set_track", each, marks="L", reason=MARKER)
        yield teller.does("end_gift", each, name="Paralyzing Stare")
    yield teller.does("refresh", "Ash", stamina="on", willpower="on")


def declare_with_secrets(sept, name):
    teller, secret = sept.storyteller, sept.find(name)
    yield teller.does("declare", name, at=sept.find("Ash").uuid, attack=f"{MARKER} spear")
    yield teller.does("declare", name, at=sept.find("Ash").uuid, gift=f"{MARKER} gift")
    yield teller.does("declare", "Brenna", name, words=MARKER)
    yield teller.does("declare", "Ash", "Brenna", at=secret.uuid)


def plant(sept):
    """Yields after each write, so that the stream can be read."""
    teller, ash = sept.storyteller, sept.find("Ash")
    hidden, disguised = f"{MARKER} hidden", f"{MARKER} disguised"
    sheet = GAROU | {"track": [f"{MARKER} level"] * 9, "known_gifts": [f"{MARKER} gift"]}
    sheet |= {"weapons": [f"{MARKER} spear (+2, 1 lethal, {MARKER})"], "rank": MARKER}
    sheet |= {key: [MARKER] for key in ("abilities", "merits", "flaws", "social_traits")}
    spear = f"{MARKER} spear\tlethal=1&traits=2&retest={MARKER}"
    yield sept.edit_sheet("Ash", known_gifts=["Mother’s Touch"])
    yield teller.does("turns_on")
    for name, shown in ((hidden, Shown("hidden")), (disguised, Shown("name", "a shape"))):
        yield sept.write(partial(cast.add_walk_in, name=name, sheet=sheet, shown=shown))
        yield teller.does("hit", name, "Brenna", lethal=1, source=f"{MARKER} blade")
        yield teller.does("hit", "Ash", bashing=1, attacker=sept.find(name).uuid)
        yield teller.does("heal", "Ash", preset="Medical care", healer=sept.find(name).uuid)
        yield teller.does("hit", name, bashing=1, attacker=ash.uuid)
        yield teller.does("power", "Ash", power="Mother’s Touch", seat=sept.find(name).seat)
        yield teller.does("use_gift", name, source=f"{MARKER} gift", lasts="scene", first="on")
        yield teller.does("wield", name, source=f"{MARKER} axe", traits=3)
        yield teller.does("hit", "Brenna", preset=spear, attacker=sept.find(name).uuid)
        yield teller.does("set_track", "Brenna", marks="L", reason=MARKER)
        yield teller.does(f"lose_abilities:{MARKER}", name)
        yield teller.does("power", name, power="Odious Aroma", seat=ash.seat, renews=1)
        yield from declare_with_secrets(sept, name)
        yield teller.does("move_turn", slot=sept.slot(name))
        yield sept.done()
        yield from challenge_with_secrets(sept, name)
    block = sept.chronicle.blocks.create(name=MARKER, alias="a shadow", note=MARKER)
    block.lines.create(
        encounter=sept.chronicle.encounters.create(name=MARKER, hidden=True), count=2
    )
    yield teller.does("prepared", encounter=sept.chronicle.encounters.get(name=MARKER).uuid)
    yield teller.does("reveal_ambush", ambush=MARKER)
    yield teller.does("show", "Brenna", reveal="track")
    yield teller.does("add_condition", "Brenna", name=f"{MARKER} curse", stops="on", rounds=1)
    yield teller.does("set_track", "Ash", marks="L", reason=MARKER)
    yield teller.corrects("void", entry=teller.does("hit", "Ash", preset="Gun").uuid, reason=MARKER)
    yield sept.write(
        partial(character_edits.edit, uuid=ash.uuid, columns={"pack": MARKER}, sheet={})
    )
    yield teller.does("declare", "Ash", at=sept.find(hidden).uuid)
    yield sept.next_round()
    yield teller.does("declare_again", "Ash", "Brenna", hidden, disguised)
    yield sept.rival.does("declare", words=MARKER)
    late = {"bashing": 1, "fight": 1, "round": 1}
    for way in ("in_place", "now", "drop"):
        yield teller.does("hit", "Ash", attacker=sept.find(hidden).uuid, **late)
        yield teller.does("hit", hidden, disguised, source=f"{MARKER} late", **late)
        yield challenges.plays(sept, "social", hidden, "Ash", fight=1, round=1)
        request = sept.chronicle.waiting.latest("id").uuid
        yield teller.corrects("settle_late", request=request, way=way, reason=MARKER)
        yield teller.does("set_track", "Ash", marks="L", reason=MARKER)
    yield teller.does("hit", "Ash", hidden, source=f"{MARKER} late", **late)
    yield challenges.plays(sept, "drawn", disguised, "Ash", fight=1, round=1)
    yield judge(sept.admin, sept.rage_heal("Brenna"), "query", MARKER)
    yield judge(sept.admin, sept.rage_heal("Ash"), "heal", MARKER)
    yield sept.start_scene(f"{MARKER} moot", "Marta")


def test_no_planted_secret_reaches_a_player(sept):
    ash, player = sept.find("Ash"), sept.player
    feed, watch = (
        Feed(sept.chronicle.pk),
        Watch(sept.chronicle.pk, Sheet(ash.pk, False), card_id=ash.card.pk),
    )
    received = [feed.refresh([watch], [watch]).whole[watch.page].decode()]
    for _ in plant(sept):
        received.append(feed.refresh([watch], at_least=10**9).changes[watch.page].decode())

    secret = sept.chronicle.characters.filter(name__startswith=MARKER).order_by("id")
    sept.storyteller.post(sept.url("phone_code"))
    phone_code = sept.chronicle.links.get(purpose="phone").token
    routes = [route for route in WHO_MAY if "token" not in route]
    urls = {address(sept, route, scar) for route in routes for scar in sept.chronicle.scars.all()}
    responses = [
        player.get(url, {"page": page}, follow=True) for url in sorted(urls) for page in (1, 2, 3)
    ]
    request = sept.chronicle.waiting.latest("id")
    theirs = {"entry": secret[0].last_step.entry.uuid, "request": request.uuid}
    seat = secret.get(reveal="hidden").seat
    assert str(seat) not in "".join([*received, *map(text, responses)])
    theirs |= {"power": "Mother’s Touch", "slot": f"{seat}.0", "credit": seat, "at": seat}
    theirs |= {"attacker": secret[1].uuid, **challenges.KINDS["won"]}
    for action in [*TAPS, *actions_for(ash)]:
        for target in ("Ash", secret[0].name):
            responses += [player.send(action, target, open=opens, **theirs) for opens in ("", 1)]
    for asked in ({"target": ash.uuid}, {"target": secret[0].uuid}, {}):
        query = {"scene": sept.scene.uuid, **asked}
        responses.append(player.get(sept.url("offline_dialogs"), query))
    assert [response.status_code for response in responses[-3:]] == [200, 403, 403]
    received += [text(response) + str(response.headers) for response in responses]

    everything = "\n".join(received).lower()
    assert "a shape" in everything
    assert MARKER in sept.storyteller.board
    for word in (MARKER.lower(), phone_code.lower(), *(str(each.uuid) for each in secret)):
        assert word not in everything, everything[everything.find(word) - 300 :][:400]


def test_no_planted_secret_is_in_a_story_or_a_memorial_whoever_asks(sept):
    for _ in plant(sept):
        pass
    teller, ash = sept.storyteller, sept.find("Ash").uuid
    hidden, disguised = (sept.find(f"{MARKER} {each}").uuid for each in ("hidden", "disguised"))
    teller.does("set_track", "Ash", marks="L", reason=MARKER)
    teller.does("hit", "Ash", aggravated=7, attacker=disguised)
    teller.does("rage_heal", "Ash", anyway=1, reason=MARKER)
    teller.answers("Ash", "Lost")

    def read():
        hers = (sept.player.reads(each, ash) for each in ("own_story", "own_story_file", "sheet"))
        return [*hers, teller.reads("story", ash), teller.reads("story_file", ash)]

    pages = read()
    teller.does("deathblow", "Ash", attacker=hidden, anyway=1, reason=MARKER)
    teller.does("confirm_death", "Ash", sure="on")
    end_night(sept)
    pages += read()

    assert all("Fell on" in page for page in pages[5:])
    for word in (MARKER, str(hidden), str(disguised), sept.find("Ash").card.code):
        assert [number for number, page in enumerate(pages) if word in page] == []


@pytest.mark.parametrize("turns", ["off", "theirs", "hers"])
def test_challenges_between_the_hidden_change_nothing_on_a_players_screen(sept, turns):
    teller, ash = sept.storyteller, sept.find("Ash")
    for name in ("Shade", "Wraith"):
        teller.does("walk_in", name=name, kind="homid", reveal="hidden")
    challenges.equip(sept, "Shade", "Wraith")
    if turns != "off":
        teller.does("turns_on")
        type_places(sept, {"Shade": 20 if turns == "theirs" else 2, "Wraith": 1, "Ash": 9})
    feed = Feed(sept.chronicle.pk)
    watch = Watch(sept.chronicle.pk, Sheet(ash.pk, False), card_id=ash.card.pk)
    before = feed.refresh([watch], [watch]).whole[watch.page]
    for kind in challenges.KINDS:
        entry = challenges.insists(sept, kind, "Shade", "Wraith")
        assert {step.character.name for step in entry.steps.all()} == {"Shade", "Wraith"}
        assert b"<" not in feed.refresh([watch], at_least=10**9).changes[watch.page], kind
    assert b"<" in before


@pytest.mark.parametrize(("name", "other"), [("Ash", "Brenna"), ("Brenna", "Ash")])
def test_a_duel_tells_neither_player_the_others_totals_abilities_or_name(wall, sept, name, other):
    teller, phones = sept.storyteller, {"Ash": sept.player, "Brenna": sept.rival}
    teller.does("turns_on")
    known = {"Ash": "Brawl", "Brenna": "Dodge", other: MARKER}
    for each, ability in known.items():
        sept.edit_sheet(each, abilities=[ability] * 3, social_traits=3)
    sheet = {"physical_traits": [MARKER], "weapons": [f"Spear (+17, 1 lethal, {MARKER})"]}
    sept.edit_sheet(other, trait_count=46, merits=["Luck"], **sheet)
    teller.does("wield", other, source="Spear", traits=17, retest=MARKER)
    teller.does("show", other, reveal="track", alias="a shape")
    her, secret = sept.find(name), sept.find(other)
    (total,) = (pool.left for pool in secret.describe().pools if pool.key == "declare")
    feed = Feed(sept.chronicle.pk)
    watch = Watch(sept.chronicle.pk, Sheet(her.pk, False), card_id=her.card.pk)
    received = [feed.refresh([watch], [watch]).whole[watch.page].decode()]

    def send(by, action, **values):
        reply = phones.get(by, teller).send(action, **values)
        received.append(feed.refresh([watch], at_least=10**9).changes[watch.page].decode())
        received.extend([phones[name].sheet, text(reply) * (by == name)])
        return "Scarbook-Saved" in reply

    def side(role, who):
        attack = "Spear" if who == other else "Fist"
        return {f"{role}_retests": f"abilities:{known[who]}", f"{role}_attack": attack}

    # The last two rounds find the Abilities used up, and so are refused or go to the board.
    for result, disputes in [("won", ""), ("lost", "on"), ("draw", ""), ("lost", "")]:
        fields = duels.entering(sept, result=result, **side("attacking", "Ash"))
        assert send("Ash", "own_challenge", **fields) or send(
            "Ash", "own_challenge", **fields, age=HELD_UP
        )
        request = {"request": sept.chronicle.waiting.latest("id").uuid}
        for opens in (1, ""):
            answer = side("defending", "Brenna") | {"disputes": disputes, "open": opens}
            for by in phones:
                send(by, "answer_duel", **request, **answer)
        send("staff", "enter_duel", **request, anyway=1, reason=MARKER)
        send(name, "undo", entry=sept.find(name).last_step.entry.uuid)
        send("staff", "next_round", round=sept.moment.round)
    received.append(phones[name].reads("own_history", her.uuid))
    received.append(phones[name].reads("own_recap", her.uuid, sept.scene.uuid))

    assert sept.chronicle.entries.filter(asked_by__isnull=False).count() == 4
    everything = "\n".join(received)
    assert "a shape" in everything
    assert [word for word in (MARKER, other, str(secret.uuid), "Luck") if word in everything] == []
    # As a number of its own, and not a part of an id, a key or a time.
    numbers = {int(each) for each in re.findall(r"(?<![\w:.%/-])\d+(?![\w:.%/-])", everything)}
    assert total > 60
    assert numbers.isdisjoint([46, 45, *range(total - 4, total + 1)])


def test_no_planted_secret_leaves_on_papers_in_a_return_or_on_a_slip(sept, host):
    """Ash is a guest among all the secrets. Brenna takes papers from among them."""
    sept.write(
        partial(character_edits.edit, uuid=sept.find("Ash").uuid, columns={"name": "Old"}, sheet={})
    )
    host.create("Ash")
    brings_in(sept, issues(host))
    sept.storyteller.does("add", characters=sept.find("Ash").uuid)
    sept.rival, sept.player = Person(sept, character="Brenna"), Person(sept, character="Ash")
    for _ in plant(sept):
        pass
    teller = sept.storyteller
    teller.does("show", "Ash", "Brenna", alias=MARKER)
    for request in sept.chronicle.waiting.undecided().filter(target__name="Ash"):
        teller.does("decline", request=request.uuid)
    attacker = sept.find(f"{MARKER} hidden").uuid
    teller.does("hit", "Ash", aggravated=1, attacker=attacker)
    challenges.insists(sept, "won", f"{MARKER} hidden", "Ash", attacking_damage=8, reason=MARKER)
    teller.does("rage_heal", "Ash", anyway=1, reason=MARKER)
    teller.answers("Ash", "Lost")
    teller.does("deathblow", "Ash", attacker=attacker, anyway=1, reason=MARKER)
    teller.does("confirm_death", "Ash", sure="on")
    teller.post(sept.url("send_home", sept.find("Ash").uuid))
    while prompts := sept.find("Ash").describe().prompts:
        teller.answers("Ash", prompts[0].buttons[-1].label)
    teller.post(sept.url("send_home", sept.find("Ash").uuid))

    stay, papers = sept.find("Ash").stay, issues(sept, "Brenna")
    returned = b"".join(teller.get(sept.url("return_file", stay)))
    assert json.loads(returned)["death"]["how"] == "Deathblow"
    assert "Lost a challenge" in str(json.loads(returned)["scars"])
    assert json.loads(papers)["scars"]
    printed = teller.reads("stay", stay) + teller.reads("papers", sept.chronicle.papers.get().uuid)
    sent = [
        papers.decode(),
        returned.decode(),
        printed,
        previews(host, papers),
        previews(host, returned),
    ]
    for word in (MARKER, str(attacker), "queried"):
        assert [number for number, each in enumerate(sent) if word in each] == []


def test_no_planted_secret_goes_into_a_master_file_and_no_player_gets_one(sept):
    for _ in plant(sept):
        pass
    scar = master.gains(sept, description=MARKER, effect=MARKER)
    judge(sept.admin, scar, "query", MARKER)
    judge(sept.admin, scar, "approve")
    master.dies(sept, "Ash", reason=MARKER)
    page = master.previews(sept, master.FILE)
    copy = master.downloads(sept, page).getvalue().decode()
    assert str(scar.uuid) in copy
    assert MARKER not in copy
    for who in (sept.player, sept.stranger):
        reply = who.post(sept.url("master_file"), form_of(page), follow=True)
        assert "Missing eye" not in text(reply) + master.previews(sept, master.FILE, who)


def cast_actions(sept):
    """Everything that moves a disguised or hidden character about. Yields after each."""
    teller, quarry = sept.storyteller, sept.scene
    masked, hidden, copies = (f"{MARKER} {name}" for name in ("masked", "hidden", "copy"))
    yield teller.does("turns_on")
    yield teller.does("walk_in", name=masked, kind="homid", alias="a shape")
    yield teller.does("walk_in", name=hidden, kind="human", reveal="hidden")
    yield teller.does("minor_npcs", name=copies, count=3, alias="a guard")
    both = masked, hidden
    uuids = [sept.find(name).uuid for name in both]
    yield teller.does("hit", *both, lethal=2)
    for by, on in ((masked, "Ash"), ("Ash", hidden), ("Ash", f"{copies} A"), (hidden, masked)):
        yield challenges.insists(sept, "won", by, on, attacking_attack="Fist")
    yield teller.does("show", masked, f"{copies} A", reveal="track")
    yield (left := teller.does("remove", *both))
    yield teller.does("undo", entry=left.uuid)
    yield teller.does("remove", *both)
    yield teller.does("add", characters=uuids)
    yield (moot := sept.start_scene("The moot"))
    yield teller.does("move", *both, to=moot.uuid)
    yield teller.does("move", *both, to=quarry.uuid, scene=moot.uuid)
    yield teller.does("move", *both, to=moot.uuid)
    yield teller.does("add", characters=uuids)
    yield teller.does("hit", masked, aggravated=6)
    yield teller.does("rage_heal", masked, anyway="1", reason="A boss")
    yield teller.does("kill", hidden, reason="Crushed")
    yield teller.does("confirm_death", hidden, sure="on")
    yield (ended := teller.does("end_scene"))
    yield teller.does("undo", entry=ended.uuid)


def test_no_cast_action_drops_a_disguise_on_a_phone_in_a_recap_or_in_a_handout(sept):
    ash, player = sept.find("Ash"), sept.player
    received = [player.sheet for _ in cast_actions(sept)]
    assert "a shape" in received[-1]
    night = end_night(sept)
    received += [
        player.reads("own_recap", ash.uuid, sept.scene.uuid),
        player.reads("own_history", ash.uuid),
        sept.storyteller.reads("night", night.uuid),
        sept.storyteller.reads("print_sheet", ash.uuid),
    ]
    assert [number for number, page in enumerate(received) if MARKER in page] == []


def test_awkward_names_stay_text_everywhere(sept, host):
    sept.configure(name=AWKWARD)
    scar = sept.rage_heal()
    sept.admin.post(scar.get_absolute_url(), {"grade": "minor", "name": AWKWARD, "effect": AWKWARD})
    judge(sept.admin, scar, "query", AWKWARD)
    sept.admin.post(sept.url("preset", "weapons"), {"source": AWKWARD[:24], "lethal": 1})
    sept.write(partial(cast.add_walk_in, name=AWKWARD, sheet={}, shown=Shown("words")))
    sept.admin.does(
        "hit", AWKWARD, "Ash", preset=AWKWARD[:24].strip(), attacker=sept.find(AWKWARD).uuid
    )
    sept.edit_sheet(AWKWARD, abilities=[AWKWARD[:39]], physical_traits=[AWKWARD[:39]])
    awkward = {"attacking_attack": AWKWARD[:24].strip(), "attacking_trait": AWKWARD[:39]}
    awkward["attacking_retests"] = f"abilities:{AWKWARD[:39]}"
    fought = challenges.plays(sept, "drawn", AWKWARD, "Ash", **awkward)
    columns = {"player": AWKWARD, "pack": AWKWARD}
    sept.write(
        partial(character_edits.edit, uuid=sept.find("Brenna").uuid, columns=columns, sheet={})
    )

    host.admits(issues(sept))
    host.configure(name=AWKWARD)
    named(host, host.rage_heal(), AWKWARD, description=AWKWARD)
    previewed = previews(sept, returned := host.sends_home())
    assert AWKWARD in previewed
    brings_in(sept, returned)

    pages = [
        who.get(address(sept, route, scar))
        for who in (sept.admin, sept.player)
        for route in WHO_MAY
        if not route.endswith((".csv", ".json", ".xlsx", "format>"))
    ]
    pages += [
        sept.admin.send(action, AWKWARD, open=1) for action in ("hit", "menu", "confirm_death")
    ]
    again = challenges.card(sept, "drawn", AWKWARD) | awkward
    pages += [
        sept.admin.send("challenge", "Ash", **again),
        sept.admin.send("change_challenge", entry=fought.uuid, open=1),
        sept.admin.send("insert_challenge", "Ash", entry=fought.uuid, open=1),
        sept.admin.send("void", entry=fought.uuid),
    ]
    assert all(AWKWARD in text(page) for page in pages[-4:])
    assert not [page.request["PATH_INFO"] for page in pages if b"<img" in page.content]
    assert sum(AWKWARD in text(page) for page in pages) > 30
    assert all("default-src 'self'" in page["Content-Security-Policy"] for page in pages)
