"""A player's challenge while it waits, as the challenger, the defender and the staff see it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from larp.live.challenges import in_scene
from larp.live.fragments import Rows, Tap, command, pick_of, row
from larp.live.own_card import gives
from larp.live.snapshot import Snapshot
from larp.models import Character, Scene, WaitingCommand
from rules.core.challenges import OVERBID, Contestant, Retest
from rules.core.display import counted
from rules.core.presets import Item

Stage, Status = WaitingCommand.Stage, WaitingCommand.Status

TICKED = RETESTS, BONUSES, ATTACK = "defending_retests", "defending_bonuses", "defending_attack"
# To the defender, and to staff.
RESULTS = {
    "won": ("you lost", "won"),
    "lost": ("you won", "lost"),
    "draw": ("a draw", "drew"),
    "relented": ("you relented", "won with no throw"),
    "unopposed": ("you could not resist", "won with no throw"),
}
ANSWERS: dict[str, str] = {Stage.AGREED: "agreed", Stage.DISPUTED: "disputed it"}


class Tick(NamedTuple):
    name: str
    value: str
    label: str
    # Of the ticks that share it, she can have only one.
    one_of: str = ""


def tick_name(request: object, field: str) -> str:
    """A page has one form, and may ask about several challenges."""
    return f"{request}-{field}"


def to_challenger(duel: WaitingCommand) -> str:
    """The same whoever has to answer, since that would tell her what the defender is."""
    storyteller, name = duel.chronicle.words.storyteller, duel.target_name
    if duel.waits:
        return f"Waiting for {name and f'{name} or '}a {storyteller}: {duel.label}."
    hers = f"challenge{name and f' against {name}'}"
    if duel.status == Status.APPROVED:
        return f"Your {hers} was entered."
    return f"A {storyteller} dropped your {hers}."


def to_defender(snapshot: Snapshot, defender: Character) -> Rows:
    rows: Rows = {}
    hers = (each for each in snapshot.requests if each.target_id == defender.pk and each.waits)
    for duel in sorted(hers, key=lambda each: each.is_answered):
        if duel.asks_defender:
            rows |= _question(duel, defender, in_scene(snapshot, defender, staff=False))
        elif duel.is_answered:
            storyteller = duel.chronicle.words.storyteller
            text = f"Waiting for a {storyteller}: {duel.asker_name}’s challenge."
            rows |= row("question", f"wait-{duel.uuid}", text=text)
    return rows


def _question(duel: WaitingCommand, defender: Character, hers: Contestant | None) -> Rows:
    chronicle, challenge, rules = duel.chronicle, duel.challenge, duel.chronicle.system.challenges
    assert rules
    assert hers
    is_thrown = challenge.result != "relented"
    likely, others = _retests(duel, hers) if is_thrown else ((), ())
    # Once its round has ended, a storyteller judges whether she had an action.
    has_action = duel.scene_id or not defender.turn or defender.turn.actions_left
    strikes = is_thrown and has_action and challenge.category == rules.categories[0]
    picks = [pick_of(chronicle.weapon_list, each.figures) for each in hers.attacks if strikes]
    storyteller, name = chronicle.words.storyteller, tick_name(duel.uuid, ATTACK)
    # So that her track can show it in pencil while her answer waits for a signal.
    wound = challenge.lands and challenge.attacking.attack
    agree = command("answer_duel", request=duel.uuid, **(wound.amounts if wound else {}))
    return row(
        "duel",
        f"ask-{duel.uuid}",
        name=duel.asker_name,
        result=RESULTS[challenge.result][0] + _how(duel),
        used=_used(duel),
        doubled=duel.echo,
        retests=likely,
        others=others,
        bonuses=_bonuses(duel, hers) if is_thrown else (),
        strikes=tuple(Tick(name, p.value, p.name, "attack") for p in picks if not hers.hindrance),
        taps=(
            Tap("Agree", agree, primary=True),
            Tap(f"Ask a {storyteller}", command("answer_duel", request=duel.uuid, disputes=1)),
        ),
    )


def _retests(duel: WaitingCommand, hers: Contestant) -> tuple[tuple[Tick, ...], tuple[Tick, ...]]:
    """What she has left: the likely ones, and her other Abilities."""
    chronicle, category = duel.chronicle, duel.challenge.category
    rules, standing = chronicle.system.challenges, hers.categories[category]
    assert rules

    def ticks(retests: Iterable[Retest], one_of: str = "") -> tuple[Tick, ...]:
        left = (each for each in retests if each.left != 0)
        name = tick_name(duel.uuid, RETESTS)
        return tuple(Tick(name, e.id, f"{e.name} {e.left or ''}".strip(), one_of) for e in left)

    defences = rules.terms(chronicle.house).defence, hers.held_ability
    suited = dict.fromkeys(defences if category == rules.categories[0] else ())
    likely = ticks((hers.abilities[k].retest for k in suited if k in hers.abilities), "ability")
    others = ticks(each.retest for key, each in hers.abilities.items() if key not in suited)
    overbid = [Retest(OVERBID, "Overbid")] * (standing.left is None or standing.left > 1)
    return likely + ticks([*standing.defending_retests, *standing.retests, *overbid]), others


def _bonuses(duel: WaitingCommand, hers: Contestant) -> tuple[Tick, ...]:
    name, offered = tick_name(duel.uuid, BONUSES), hers.categories[duel.challenge.category].bonuses
    return tuple(Tick(name, e.name, f"{e.name} {gives(e)} {e.when}".strip()) for e in offered)


def to_staff(duel: WaitingCommand) -> Rows:
    challenge, defender, struck = duel.challenge, duel.target.name, duel.challenge.defending.attack
    hers = [
        _spent(challenge.defending.retests),
        f"struck back ({_weapon(duel, struck)})" if struck else "",
        ANSWERS.get(duel.stage, ""),
    ]
    did, spent = " and ".join(filter(None, hers)), _spent(challenge.attacking.retests)
    result = RESULTS[challenge.result][1] + _how(duel)
    told = [
        f"challenged {defender}{spent and f', {spent},'} and {result}.",
        _used(duel),
        did and f"{defender} {did}.",
        "No answer yet." * duel.asks_defender,
    ]
    text = " ".join(filter(None, told))
    shown = {"text": text, "taps": _deciding(duel), "quiet": duel.is_quiet, "twice": duel.echo}
    return row("question", f"wait-{duel.uuid}", name=duel.asker.name, **shown)


def _deciding(duel: WaitingCommand) -> tuple[Tap, ...]:
    enter, is_late = command("enter_duel", request=duel.uuid), bool(duel.scene_id)
    label = f"Insert in {duel.chronicle.words.round} {duel.round}" if is_late else "Enter it"
    return (
        Tap(label, enter, primary=not duel.is_quiet),
        *[Tap("Apply now", command("approve", request=duel.uuid))] * is_late,
        Tap("Change…", command("change_duel", request=duel.uuid, open=1)),
        Tap("Drop", command("decline", request=duel.uuid)),
    )


def unanswered(requests: Iterable[WaitingCommand], scene: Scene) -> str:
    """For the button that ends the round, which would make late taps of them."""
    in_time = (each for each in requests if each.stage and each.waits and not each.scene_id)
    count = sum(each.asker.scene_id == scene.pk for each in in_time)
    return f"{counted(count, 'challenge')} open" if count else ""


def _how(duel: WaitingCommand) -> str:
    challenge, rules = duel.challenge, duel.chronicle.system.challenges
    tie = " on a tie" if challenge.tied and challenge.result != "draw" else ""
    is_usual = rules and challenge.category == rules.categories[0]
    return tie if is_usual else f"{tie} ({challenge.category.title()})"


def _used(duel: WaitingCommand) -> str:
    """Only what the defender will read on her own sheet once it lands."""
    challenge = duel.challenge
    if challenge.attacking.attack:
        return f"{_weapon(duel, challenge.attacking.attack)}."
    return f"{vars(challenge.gift)['source']}." if challenge.gift else ""


def _weapon(duel: WaitingCommand, attack: Any) -> str:
    figures: Item = asdict(attack)
    name, summary, _ = pick_of(duel.chronicle.weapon_list, figures)
    return f"{name}, {summary}"


def _spent(retests: Iterable[str]) -> str:
    names = [named or kind.title() for kind, _, named in (each.partition(":") for each in retests)]
    return f"used {' and '.join(names)}" if names else ""
