"""A challenge: what it costs each side, and what lands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, cast

from rules.core.challenges import OVERBID
from rules.core.outcome import CHALLENGE, Refusal, check_range
from rules.minds_eye import conditions, declaring, gifts, hit, retests, trait_lists, traits
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.hit import Hit
from rules.minds_eye.house import House
from rules.minds_eye.state import Category, State, Work
from rules.parts import challenges, turns


@dataclass(frozen=True)
class Side:
    attack: Hit | None = None
    retests: tuple[str, ...] = ()
    extra_bids: int = 0
    trait: str = ""
    # The scars and powers that were ticked, by name. The result has allowed for them already.
    bonuses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Attacker:
    attacker: str
    result: challenges.Result = "won"
    tied: bool = False
    attacking: Side = Side()


@dataclass(frozen=True, kw_only=True)
class Challenge(challenges.Challenge):
    category: Category = "physical"
    attacking: Side = Side()
    defending: Side = Side()
    gift: UseGift | None = None
    mob: tuple[Attacker, ...] = ()

    @property
    def pairings(self) -> tuple[Self, ...]:
        if not self.mob:
            return (self,)
        holding = replace(self.defending, attack=None)
        return tuple(
            replace(
                self,
                attacker=each.attacker,
                result=each.result,
                tied=each.tied,
                attacking=each.attacking,
                defending=self.defending if each.attacker == self.strikes_at else holding,
                mob=(),
            )
            for each in (Attacker(self.attacker, self.result, self.tied, self.attacking), *self.mob)
        )

    @property
    def side(self) -> Side:
        """Of whoever is sent it."""
        return self.defending if self.receives else self.attacking

    @property
    def is_thrown(self) -> bool:
        return self.result not in ("relented", "unopposed")

    def between(self, state_of: Callable[[str], State]) -> Self:
        def dealt(side: Side, uuid: str) -> Side:
            attack = side.attack and replace(side.attack, attacker=uuid).dealt_by(state_of(uuid))
            return replace(side, attack=attack)

        return replace(
            self,
            attacking=dealt(self.attacking, self.attacker),
            defending=dealt(self.defending, self.defender),
            mob=tuple(replace(e, attacking=dealt(e.attacking, e.attacker)) for e in self.mob),
        )


def hindrance(state: State, house: House) -> str:
    """Why she cannot attack or strike back, or nothing."""
    beaten = conditions.penalties(state, house).loses_challenges
    return conditions.hindrance(state) or state.level * beaten


def opening_bids(state: State, house: House) -> int:
    return 1 + (house.wounded_bid_two and conditions.penalties(state, house).loses_ties)


def barred_traits(state: State, house: House) -> tuple[str, ...]:
    """Those that she cannot name against lethal or aggravated damage."""
    left = trait_lists.stamina_left(state, house) if state.human else None
    return tuple(dict.fromkeys(trait.name for trait in left or ()))


def challenge(work: Work, command: Challenge) -> None:
    if command.mob:
        _check_mob(command)
    for pairing in command.pairings:
        _check_form(pairing)
        _announce(work, pairing)
    if command.side.bonuses:
        work.note("counted", names=", ".join(command.side.bonuses))
    if not work.state.dead:
        (_defend if command.receives else _attack)(work, command)
    if passing := command.passes.get(command.defender if command.receives else command.attacker):
        turns.pass_turn(work, passing)


def _check_mob(command: Challenge) -> None:
    check_range("The number of attackers", len(command.attackers), 2, challenges.LARGEST_MOB)
    if command.category != "physical" or command.gift:
        raise Refusal("A mob makes Physical attacks, with no Gift.", code="invalid")
    beaten = [each.attacker for each in command.pairings if each.result == "lost"]
    if command.defending.attack and command.strikes_at not in beaten:
        raise Refusal("Against a mob, a defender strikes back at one who lost.", code="invalid")


def _check_form(command: Challenge) -> None:
    """What no state could make sense of."""
    attacks = command.attacking.attack, command.defending.attack
    faults = {
        "Only a Physical challenge has an attack.": any(attacks) and command.category != "physical",
        "A challenge has an attack or a Gift, not both.": attacks[0] and command.gift,
        "With no throw, nothing is tied and nobody strikes back.": not command.is_thrown
        and (command.tied or attacks[1]),
    }
    for reason in (reason for reason, found in faults.items() if found):
        raise Refusal(reason, code="invalid")
    if command.gift:
        gifts.check_form(command.gift)
    for side in (command.attacking, command.defending):
        check_range("Extra traits bid", side.extra_bids, 0, challenges.MOST_BIDS)
        retests.check_limits(side.retests)
        if side.attack:
            hit.levels_of(side.attack)
            check_range("A weapon’s traits", side.attack.traits, 0, declaring.MOST_ADDED)


def _announce(work: Work, command: Challenge) -> None:
    wound = cast(Hit | None, command.wound)
    landed = wound or (command.gift if command.lands else None)
    spent = (*command.attacking.retests, *command.defending.retests)
    work.note(
        CHALLENGE,
        attacker=command.attacker,
        defender=command.defender,
        defends=int(command.receives),
        category=command.category,
        result=command.result,
        tied=int(command.tied),
        retests=len(spent),
        source=landed.source if landed else "",
        levels=hit.levels_of(wound) if wound else "",
    )


def _attack(work: Work, command: Challenge) -> None:
    _require_able(work)
    bids = opening_bids(work.state, work.house) + command.side.extra_bids
    _require_bids(work, command, bids, "this character cannot start a challenge")
    if command.gift:
        gifts.use(work, _gift_for(command, pays=True))
    _pay(work, command, bids, defeats=not command.lands)
    if command.takes_actions and not command.has_acted and (turn := work.state.turn):
        work.set(turn=turn.after_next())
    if command.result == "lost" and command.defending.attack:
        hit.take(work, command.defending.attack)


def _defend(work: Work, command: Challenge) -> None:
    """Her one throw is settled with every attacker before any hit lands."""
    side, pairings, most = command.side, command.pairings, work.house.most_attackers
    work.require(
        len(pairings) <= most, f"At most {most} can attack one character at once.", code="limit"
    )
    thrown = [each for each in pairings if each.is_thrown]
    # She bids a trait for each in turn, so holding one off takes all the bids up to that one.
    if held_off := [number for number, each in enumerate(thrown, 1) if not each.lands]:
        beaten = conditions.penalties(work.state, work.house).loses_challenges
        work.require(
            not beaten, "A character who is down loses every challenge.", code="cannot_act"
        )
        _require_bids(work, command, held_off[-1] + side.extra_bids, "this character must relent")
    attacks = filter(None, (each.attacking.attack for each in pairings))
    if any(each.lethal or each.aggravated for each in attacks):
        work.require(
            side.trait not in barred_traits(work.state, work.house),
            "A human cannot bid a Stamina trait against lethal or aggravated damage.",
            code="not_applicable",
        )
    if side.attack:
        _require_able(work)
        if command.takes_actions:
            turns.use_action(work, "Striking back takes an action.")
    _pay(work, command, 1 + side.extra_bids, defeats=sum(e.result != "lost" for e in thrown))
    hits = cast(tuple[Hit, ...], challenges.hits_taken(command))
    hit.take(work, *hits, naming_each=bool(command.mob))
    if command.lands and command.gift:
        _receive(work, _gift_for(command, pays=False))


def _receive(work: Work, gift: UseGift) -> None:
    """One for which she has no room does nothing, and the rest of the challenge stands."""
    state, noted = work.state, len(work.notes)
    try:
        gifts.use(work, gift)
    except Refusal as refusal:
        work.state, work.notes = state, work.notes[:noted]
        work.require(False, refusal.reason, code=refusal.code)


def _require_able(work: Work) -> None:
    why = hindrance(work.state, work.house)
    work.require(not why, f"This character cannot act: {why}.", code="cannot_act")


def _require_bids(work: Work, command: Challenge, bids: int, otherwise: str) -> None:
    category, side = command.category, command.side
    if work.state.sheet.listed(category) is None:
        return
    left = [trait.name for trait in trait_lists.left(work.state, work.house, category)]
    needed = bids + (OVERBID in side.retests)
    noun = traits.NOUNS[category]
    short = f"The bid needs {needed} {noun}s" if left else f"No {noun} is left"
    work.require(len(left) >= needed, f"{short}, and so {otherwise}.", code="cannot_pay")
    work.require(side.trait in ("", *left), f"No {side.trait} trait left.", code="cannot_pay")


def _pay(work: Work, command: Challenge, bids: int, *, defeats: int) -> None:
    """`bids` are for her first opponent. Each other takes one trait more."""
    side, category = command.side, command.category
    retests.spend(work, side.retests, category, defending=command.receives)
    if side.attack:
        _take_in_hand(work, side.attack)
    throws = command.anyway or not conditions.penalties(work.state, work.house).loses_challenges
    is_thrown = any(each.is_thrown for each in command.pairings)
    if not (throws and is_thrown and work.house.lost_bids == "loser"):
        return
    # An overbid gives up the first bid, and risks one trait more.
    lost = bids + defeats if OVERBID in side.retests else defeats and bids + defeats - 1
    traits.lose_bids(work, category, lost, side.trait)


def _take_in_hand(work: Work, attack: Hit) -> None:
    """A stat block's weapon names no Ability. It is on no list, so a bite must not put it down."""
    was, now = work.state.in_hand, declaring.as_held(attack.source, attack.traits, attack.retest)
    if now or (was and was.retest):
        work.set(in_hand=now)


def _gift_for(command: Challenge, *, pays: bool) -> UseGift:
    """The challenge itself is its test, and takes the action."""
    assert command.gift
    return replace(
        command.gift,
        healer=command.attacker,
        pays=pays,
        receives=not pays,
        takes_action=False,
        result="" if command.lands else "lost",
    )
