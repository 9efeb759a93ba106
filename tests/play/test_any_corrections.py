"""After any corrections, each character is as if the corrected history had been played afresh.

It is played through the write path, with the clock running, requests waiting and taps made late.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial, wraps
from uuid import uuid4

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from larp.history import journal, verify
from larp.models import Chronicle, Entry, Step, WaitingCommand
from larp.play.commands import applying
from larp.play.corrections import amending, undo
from larp.play.scenes import challenges, lifecycle, ticker, turns
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.play.transaction.receipt import PreviewRequired
from larp.play.waiting import approvals, submitting
from rules import Refusal
from rules.commands import EndFight, EndRound, PassTime, StartFight
from rules.core import codec
from rules.core.actions import Action, Who
from rules.minds_eye import (
    MINDS_EYE,
    ConfirmDeath,
    Deathblow,
    Fall,
    FrenzyTest,
    Heal,
    Hit,
    House,
    PainTest,
    RageHeal,
    ScarChop,
    Shift,
)
from rules.minds_eye.challenge import Challenge, Side
from rules.minds_eye.conditions import Frenzy
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.rulings import AddCondition
from rules.minds_eye.state import Ask
from rules.minds_eye.traits import LoseTrait, RefreshCategory
from rules.parts.pools import Spend
from rules.parts.preparing import prepare
from rules.parts.turns import BuyAction, PassTurn
from tests.conftest import everything
from tests.play.story import Event, Story, open_ids, waits_on_rounds, without_origins

NAMES = ("Ash", "Brenna", "Marta")
ANSWERS = {
    "rage_heal": [RageHeal(), RageHeal(), Fall()],
    "rage_heal_scar": [ScarChop("won"), ScarChop("lost")],
    "fight_scar": [ScarChop("tied", "fight"), ScarChop("lost", "fight")],
    "frenzy": [FrenzyTest(True), FrenzyTest(False)],
    "pain_test": [PainTest(True), PainTest(False)],
    "death": [ConfirmDeath()],
}
ANY_ACTION = Action("any", "Anything", Hit, who=Who.OWNER)

names = st.sampled_from(NAMES)
picks = st.integers(0, 59)
hits = st.builds(Hit, st.integers(0, 3), st.integers(1, 5), st.integers(0, 3))
gift = UseGift("Hide", lasts="rounds", rounds=2, healthy=2, willpower=1)
others = st.sampled_from(
    [LoseTrait(), RefreshCategory("physical"), AddCondition("dazed", rounds=1, stops=True)]
) | st.sampled_from(
    [Heal(2, "Gift"), Shift("crinos"), Spend("rage"), Deathblow(), gift, BuyAction(), Frenzy()]
)
commands = st.one_of(hits, others)
pairs = st.permutations(NAMES).map(lambda each: each[:2])
retests = st.sampled_from([(), (), ("abilities:Brawl",), ("overbid:",)])
thrown = partial(
    st.builds, Challenge, attacker=st.just(""), result=st.sampled_from(["won", "lost", "draw"])
)
contests = st.one_of(
    thrown(
        attacking=st.builds(Side, hits, retests, st.integers(0, 1)),
        defending=st.builds(Side, st.none() | hits, retests),
    ),
    thrown(result=st.just("relented"), attacking=st.builds(Side, hits)),
    thrown(category=st.just("social"), gift=st.none() | st.just(gift)),
)
done = Counter()


def pick(options, number):
    if not options:
        raise Refusal("There is nothing to pick from.")
    return options[number % len(options)]


def may_be_refused(move):
    @wraps(move)
    def counted(self, **drawn):
        with suppress(Refusal):
            move(self, **drawn)
            done[move.__name__] += 1

    return counted


class Night(RuleBasedStateMachine):
    def __init__(self, sept, wall):
        super().__init__()
        self.sept, self.wall, self.began, self.house = sept, wall, wall.now, House(turns=True)
        self.savepoint = transaction.savepoint()
        self.story = Story({name: sept.find(name).state for name in NAMES})
        self.uuids = {name: sept.find(name).uuid for name in NAMES}
        # Each correction's entry, with what it changed: {(event, name): the command before}.
        self.undoable = []
        # The same the other way round: {(event, name): (the entry, the command before)}.
        self.last_changed = {}
        # By request: whose it is, and her answer as the story knows it.
        self.requests = {}
        self.journal = [], []

    def teardown(self):
        try:
            assert list(verify.faults()) == []
        finally:
            transaction.savepoint_rollback(self.savepoint)
            self.wall.now = self.began

    def tell(self, entry, commands, kind="act", house=None):
        return self.story.add(
            Event(entry.uuid, entry.position, house or self.house, commands, kind)
        )

    def answer_of(self, name, number):
        """The same answer twice: naming the question as the journal does, and as the story does."""
        hers, told = self.sept.find(name), self.story.states[name].questions
        shown = [prompt.id for prompt in hers.describe().prompts]
        pairs = zip(hers.state.questions, told, strict=True)
        real, own = pick([p for p in pairs if p[0].kind in ANSWERS and p[0].id in shown], number)
        answer = pick(ANSWERS[real.kind], number // 2)
        return replace(answer, question=real.id), replace(answer, question=own.id)

    def apply(self, name, command):
        uuid = self.uuids[name]
        return self.sept.write(
            lambda draft: applying.apply(draft, draft.characters([uuid]), command)
        )

    @initialize(blows=st.tuples(hits, hits, hits), calm=st.booleans())
    def open(self, blows, calm):
        for name, blow in zip(NAMES, blows, strict=True):
            self.tell(self.apply(name, blow), {name: blow})
        if calm:
            self.to_all(lifecycle.end_fight, EndFight())
            self.to_all(partial(lifecycle.pass_time, seconds=18), PassTime(18))
            self.story.play_afresh()
            self.wait(seconds=7)
        else:
            self.pass_the_turn()

    @rule(name=names, command=commands)
    @may_be_refused
    def play(self, name, command):
        self.tell(self.apply(name, command), {name: command})

    @rule(name=names, blow=hits, number=picks)
    @may_be_refused
    def hit_and_answer(self, name, blow, number):
        self.tell(self.apply(name, blow), {name: blow})
        self.story.play_afresh()
        real, own = self.answer_of(name, number)
        self.tell(self.apply(name, real), {name: own})

    def parts(self, choice, on):
        """By name. Nobody here has a Gift that adds to an attack, so any state will do."""
        named = {str(uuid): name for name, uuid in self.uuids.items()}
        targets, state = [str(self.uuids[on])], self.story.starts[on]
        parts = prepare(MINDS_EYE, choice, targets, lambda _: state)
        return {named[uuid]: part for uuid, part in parts.items()}

    def made_by(self, name, choice):
        return replace(choice, attacker=str(self.uuids[name]))

    @rule(pair=pairs, choice=contests)
    def challenge(self, pair, choice):
        """As one that waited for a signal, which nothing refuses."""
        choice, uuids = self.made_by(pair[0], choice), [self.uuids[name] for name in pair]

        def enter(draft):
            challenges.enter(draft, draft.characters(uuids[1:])[0], choice)

        entry = self.sept.write(enter, made_at=self.wall.now - timedelta(seconds=2))
        sent = {
            s.character.name: codec.load_command(s.command, MINDS_EYE) for s in entry.steps.all()
        }
        choice = replace(choice, passes=sent[pair[0]].passes)
        self.tell(entry, sent | self.parts(choice, pair[1]), "challenge")
        done["challenge"] += 1

    @rule(number=picks, pair=pairs, choice=contests)
    @may_be_refused
    def fix_challenge(self, number, pair, choice):
        event = self.standing(number, "challenge")
        were = {name: each for name, each in event.commands.items() if isinstance(each, Challenge)}
        assert len(were) == 2, "a correction dropped a part of it"
        choice = replace(self.made_by(pair[0], choice), passes=next(iter(were.values())).passes)
        passes = {name: choice.passes.get(str(self.uuids[name])) for name in event.commands}
        now = {name: each for name, each in passes.items() if each} | self.parts(choice, pair[1])
        sides = {"was_on": [self.uuids[name] for name in were], "now_on": [self.uuids[pair[1]]]}
        operation = partial(amending.change, uuid=event.uuid, choice=choice, **sides)
        self.correct(operation, lambda _: setattr(event, "commands", now))

    @rule(number=picks, pair=pairs, choice=contests)
    @may_be_refused
    def insert_challenge(self, number, pair, choice):
        anchor, choice = self.standing(number), self.made_by(pair[0], choice)
        targets, parts = [self.uuids[pair[1]]], self.parts(choice, pair[1])
        operation = partial(amending.insert, after=anchor.uuid, targets=targets, choice=choice)
        self.correct(operation, lambda e: self.tell(e, parts, "challenge", anchor.house), False)

    @rule(name=names, number=picks)
    @may_be_refused
    def answer(self, name, number):
        real, own = self.answer_of(name, number)
        self.tell(self.apply(name, real), {name: own})

    @rule(name=st.sampled_from(NAMES[:2]), blow=hits, number=picks)
    @may_be_refused
    def ask(self, name, blow, number):
        if not self.story.states[name].questions:
            self.tell(self.apply(name, blow), {name: blow})
            self.story.play_afresh()
        real, own = self.answer_of(name, number)
        player = self.sept.find(name).player_id
        operation = partial(
            submitting.act, targets=[self.uuids[name]], action=ANY_ACTION, label="An answer"
        )
        envelope = Envelope(self.sept.chronicle.pk, player, question=real.question)
        execute(envelope, partial(operation, choice=real))
        self.requests[WaitingCommand.objects.latest("id").uuid] = name, own

    @precondition(lambda self: self.requests)
    @rule(number=picks, approves=st.booleans())
    @may_be_refused
    def decide(self, number, approves):
        uuid = pick(list(self.requests), number)
        entry = self.sept.write(
            partial(approvals.approve if approves else approvals.decline, uuid=uuid)
        )
        name, own = self.requests.pop(uuid)
        if approves:
            self.tell(entry, {name: own})

    def to_all(self, operation, command):
        entry = self.sept.write(operation, round=self.sept.moment.round)
        each = dict.fromkeys(NAMES, command)
        for name, answer in self.requests.values() if hasattr(command, "held") else ():
            each[name] = replace(each[name], held=(*each[name].held, answer.question))
        self.tell(entry, each, "scene")

    @rule(times=st.integers(1, 3))
    @may_be_refused
    def next_round(self, times):
        for _ in range(times):
            self.to_all(lifecycle.next_round, EndRound())
        self.story.play_afresh()
        for name, answer in self.requests.values():
            assert answer.question in open_ids(self.story.states[name])
            if answer.question.startswith("rage_heal:"):
                assert not self.sept.find(name).state.asked(Ask.DEATH)

    @precondition(lambda self: self.sept.moment.phase == "fight")
    @rule()
    @may_be_refused
    def pass_the_turn(self):
        up = self.sept.order.up
        entry = self.sept.write(partial(turns.end, slot_id=up and up.id))
        moved = {s.character.name: codec.load(s.command, PassTurn) for s in entry.steps.all()}
        self.tell(entry, moved, "turn")

    @rule()
    @may_be_refused
    def start_or_end_a_fight(self):
        if self.sept.moment.phase == "fight":
            self.to_all(lifecycle.end_fight, EndFight())
        else:
            self.to_all(lifecycle.start_fight, StartFight())

    @rule(seconds=st.sampled_from([1, 4, 7, 20, 65]))
    @may_be_refused
    def wait(self, seconds):
        runs = self.sept.moment.phase == "calm"
        runs = runs and not any(map(waits_on_rounds, self.story.states.values()))
        position = f"{Chronicle.objects.get().revision:010}z"
        proposed = [self.sept.find(name).state.asked(Ask.DEATH) for name in NAMES]
        self.wall.jumps(seconds=seconds)
        ticker.tick()
        assert [self.sept.find(name).state.asked(Ask.DEATH) for name in NAMES] == proposed
        if not runs:
            raise Refusal("The clock stands.")
        passing = dict.fromkeys(NAMES, PassTime(seconds))
        self.story.add(Event(uuid4(), position, self.house, passing, "real time"))

    @rule(order=st.sampled_from(["worst", "received"]))
    def change_house(self, order):
        self.house = replace(self.house, mark_order=order)
        self.sept.configure({"mark_order": order})

    def standing(self, number, *kinds):
        kinds = kinds or ("act",)
        return pick([e for e in self.story.events if e.kind in kinds and e.commands], number)

    @rule(number=picks)
    @may_be_refused
    def void(self, number):
        event = self.standing(number, "act", "challenge")

        def tell(_):
            for (fell, name), (by, command) in self.last_changed.items():
                if by == event.uuid and fell is not event and name in event.commands:
                    fell.commands[name] = command
            event.commands.clear()

        self.correct(partial(undo.undo, uuid=event.uuid, previewed=True), tell)

    @rule(number=picks, command=commands)
    @may_be_refused
    def amend(self, number, command):
        event = self.standing(number)
        self.change(event, list(event.commands), command)

    @rule(number=picks, now_on=st.lists(names, min_size=1, max_size=2, unique=True))
    @may_be_refused
    def retarget(self, number, now_on):
        event = self.standing(number)
        command = next(iter(event.commands.values()))
        if command.question:
            raise Refusal("An answer is one character's.")
        self.change(event, now_on, command)

    def change(self, event, now_on, command):
        was, now = ([self.uuids[name] for name in group] for group in (event.commands, now_on))
        operation = partial(
            amending.change, uuid=event.uuid, choice=command, was_on=was, now_on=now
        )
        self.correct(
            operation, lambda _: setattr(event, "commands", dict.fromkeys(now_on, command))
        )

    @rule(number=picks, name=names, command=commands)
    @may_be_refused
    def insert(self, number, name, command):
        anchor, targets = self.standing(number), [self.uuids[name]]

        def tell(entry):
            self.tell(entry, {name: command}, house=anchor.house)
            events = self.story.events
            assert events[events.index(anchor) + 1].uuid == entry.uuid

        operation = partial(amending.insert, after=anchor.uuid, targets=targets, choice=command)
        self.correct(operation, tell, undoable=False)

    @precondition(lambda self: self.sept.moment.round > 1)
    @rule(name=names, blow=hits)
    @may_be_refused
    def tap_late(self, name, blow):
        moment, targets = self.sept.moment, [self.uuids[name]]
        operation = partial(
            submitting.act, targets=targets, action=ANY_ACTION, choice=blow, label="A hit"
        )
        self.sept.write(operation, fight=moment.fight, round=moment.round - 1)
        late = WaitingCommand.objects.latest("id").uuid

        def tell(correction):
            entry = correction.steps.get(edit="inserted").source
            house = replace(self.house, mark_order=entry.house["data"]["mark_order"])
            self.tell(entry, {name: blow}, house=house)

        self.correct(partial(approvals.insert_where_it_belonged, uuid=late), tell, undoable=False)

    @precondition(lambda self: self.undoable)
    @rule(number=picks)
    @may_be_refused
    def undo_correction(self, number):
        uuid, earlier = pick(self.undoable[-3:], number)

        def tell(_):
            for (event, name), command in earlier.items():
                event.commands.pop(name, None)
                event.commands |= {name: command} if command else {}

        self.correct(partial(undo.undo, uuid=uuid), tell)

    @rule()
    @may_be_refused
    def undo_round(self):
        event = self.standing(-1, "scene")
        command = next(iter(event.commands.values()))

        def tell(_):
            later = self.story.events[self.story.events.index(event) :]
            for each in later if not isinstance(command, EndFight) else ():
                if each.kind == "turn":
                    each.commands.clear()
            event.commands.clear()

        self.correct(partial(undo.undo, uuid=event.uuid), tell, False)

    def correct(self, operation, tell, undoable=True):
        try:
            entry = self.sept.write(operation, reason="A mistake")
        except PreviewRequired as required:
            entry = self.sept.write(
                operation, reason="A mistake", previewed=required.preview.fingerprint
            )
        before = self.all_commands()
        tell(entry)
        self.story.play_afresh()
        after = self.all_commands()
        changed = {key: before[key] for key in before if _differ(before[key], after[key])}
        self.last_changed |= {key: (entry.uuid, command) for key, command in changed.items()}
        self.undoable += [(entry.uuid, changed)] * undoable

        now = [list(model.objects.order_by("id").values()) for model in (Entry, Step)]
        assert all(new[: len(old)] == old for old, new in zip(self.journal, now, strict=True))
        self.journal = now
        for hers in map(self.sept.find, NAMES):
            entries = list(journal.of_character(hers))
            assert len(journal.Reader(hers.chronicle, hers).lines(entries)) == len(entries)

    def all_commands(self):
        return {(e, name): e.commands.get(name) for e in self.story.events for name in NAMES}

    @invariant()
    def everyone_is_as_if_played_afresh(self):
        self.story.play_afresh()
        for name in NAMES:
            hers = self.sept.find(name)
            state, anchor = hers.state, hers.scene.anchored_at or self.wall.now
            if lag := hers.lag + int((self.wall.now - anchor).total_seconds()):
                state = MINDS_EYE.apply(state, PassTime(lag), self.house).state
            assert without_origins(state) == without_origins(self.story.states[name]), name
            scars = hers.scars.filter(vanished=False).values_list("cause", "grade")
            assert sorted(scars) == self.story.scars[name], name

    @invariant()
    def a_request_waits_only_while_its_question_is_open(self):
        waiting = WaitingCommand.objects.filter(status="waiting", scene=None)
        for request in waiting:
            assert request.question in open_ids(request.target.state)
        self.requests = {each.uuid: self.requests[each.uuid] for each in waiting}


def _differ(one, other):
    """An answer that only follows its question has not been corrected."""
    one, other = (each and replace(each, question="", origin="") for each in (one, other))
    return one != other


def test_corrected_history_equals_that_history_played_afresh(wall, sept):
    sept.configure(player_entries="wait")
    sept.storyteller.does("turns_on")
    done.clear()
    widely = settings(
        max_examples=30 if everything() else 10,
        stateful_step_count=40,
        # Shrinking a night through the database takes minutes.
        phases=["generate"],
    )
    run_state_machine_as_test(lambda: Night(sept, wall), settings=widely)
    correcting = ("void", "amend", "retarget", "insert", "undo_correction", "undo_round")
    assert sum(done[move] for move in correcting) >= 12, done
    assert all(done[move] for move in ("challenge", "fix_challenge", "insert_challenge")), done
    assert all(
        done[move] for move in ("wait", "ask", "tap_late", "hit_and_answer", "pass_the_turn")
    ), done
