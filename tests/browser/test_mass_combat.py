"""Three rounds of twelve against eight, with a phone for each player, at 40 taps a round."""

from collections import Counter
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.cards import Card, MobCard
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.raid import (
    DANCERS,
    FOMORI,
    TOTALS,
    TRAITS,
    open_the_raid,
    own_row,
    total,
    wounds,
)
from tests.browser.steps import check_in, cut, leave_for, outbox

BUDGET = 40
D1, D2, HIDDEN = DANCERS
F1, F2, F3, F4, F5 = FOMORI
# Each foe's target, for the whole fight.
PREY = dict(zip([*DANCERS, *FOMORI], TRAITS, strict=False))
BRAWL, DODGE = "Brawl", "Dodge"


class Attack(NamedTuple):
    """With several throws, it is a mob."""

    target: str
    throws: dict[str, str]
    # Who retests with Brawl, or the target with Dodge.
    retests: str = ""


def a_round(*players, foes, dodging):
    """In the order of turns, in which the first Dancer is ahead of everyone."""
    first, *rest = (
        Attack(target, {foe: result}, target if target in dodging else "")
        for (foe, target), result in zip(PREY.items(), foes.split(), strict=True)
    )
    return [first, *players, *rest]


# Kelp and Larch fight each other.
FIRST = a_round(
    Attack(F1, {"Alder": "won", "Birch": "tied", "Cedar": "lost"}, "Alder"),
    Attack(F2, {"Damson": "won", "Elm": "lost", "Fir": "lost"}, "Elm"),
    Attack(D1, {"Gorse": "won"}, "Gorse"),
    Attack(D2, {"Hazel": "lost"}),
    Attack(F3, {"Ivy": "tied"}),
    Attack(F4, {"Juniper": "won"}, "Juniper"),
    Attack("Larch", {"Kelp": "won"}),
    Attack(F5, {"Larch": "won"}),
    foes="won lost won won tied lost won lost",
    dodging=("Alder", "Birch"),
)
SECOND = a_round(
    Attack(F1, {"Alder": "lost", "Birch": "won", "Cedar": "lost"}, "Birch"),
    Attack(F2, {"Damson": "lost", "Elm": "tied", "Fir": "won"}, "Fir"),
    Attack(D1, {"Gorse": "lost"}),
    Attack(D2, {"Hazel": "won"}, "Hazel"),
    Attack(F3, {"Ivy": "won"}),
    Attack(F4, {"Juniper": "lost"}),
    Attack("Larch", {"Kelp": "lost"}),
    Attack(F5, {"Larch": "won"}, "Larch"),
    foes="won won won lost won won lost won",
    dodging=("Cedar", "Damson"),
)
THIRD = a_round(
    Attack(D1, {"Alder": "won", "Birch": "lost", "Cedar": "tied"}, "Alder"),
    Attack(D2, {"Damson": "tied", "Elm": "won", "Fir": "lost"}, "Damson"),
    Attack(F1, {"Gorse": "won"}, "Gorse"),
    Attack(F2, {"Hazel": "tied"}),
    Attack(F3, {"Ivy": "won"}, "Ivy"),
    Attack(F4, {"Juniper": "won"}),
    Attack("Larch", {"Kelp": "won"}),
    Attack(F5, {"Larch": "lost"}),
    foes="tied won won won lost tied won won",
    dodging=("Elm", "Fir"),
)
# She enters a plain win on her phone, and the storyteller confirms it.
ENTERS_HER_OWN = "Ivy"


class Paper:
    """The same fight by the rules. Every wound is aggravated, so nobody regenerates."""

    def __init__(self):
        self.won, self.lost, self.wounds, self.dealt = (Counter() for _ in range(4))
        self.has_hide = set(FOMORI)

    def total(self, name):
        return TOTALS[name] - self.lost[name] - (self.wounds[name] > 2)

    def play(self, attack):
        def on_a_tie(name):
            return self.wounds[name] <= 5, self.total(name)

        target = attack.target
        outcomes = {
            name: throw == "won" or (throw == "tied" and on_a_tie(name) > on_a_tie(target))
            for name, throw in attack.throws.items()
        }
        for name, wins in outcomes.items():
            self.won[name if wins else target] += 1
            self.lost[target if wins else name] += 1
            if wins:
                levels = (1 if name in FOMORI else 2) - (target in self.has_hide)
                self.has_hide.discard(target)
                self.wounds[target] += levels
                self.dealt[name] += levels


def short(name):
    return name.removeprefix("Black Spiral ")


class Raid:
    def __init__(self, board, phones):
        self.board, self.phones, self.paper = board, phones, Paper()
        self.card, self.mob, self.page = Card(board), MobCard(board), board.page

    def players_declare(self, attacks, again=False):
        for attack in attacks:
            for phone in (self.phones[name] for name in attack.throws if name in self.phones):
                with phone.within_taps(1 if again else 3):
                    if again:
                        phone.tap("Same again")
                    else:
                        phone.follow("Say what you will do")
                        plan = phone.page.locator("#plan")
                        plan.get_by_role("radio", name="Claws").check()
                        phone.tap(short(attack.target), plan)
                expect(phone.page.locator("#declared")).to_contain_text(short(attack.target))

    def have_declared(self, count):
        expect(self.page.locator("#declare")).to_contain_text(f"{count} of 12 have declared")

    def point_the_foes(self):
        self.page.locator("#declare").click()
        for foe, target in PREY.items():
            expect(self.page.locator("#declarers")).to_have_text(f"{short(foe)}:")
            own_row(self.board, target).locator("label").click()

    def same_again(self):
        self.page.locator("#same-again").click()

    def play(self, attacks):
        for attack in attacks:
            (name, throw), *others = attack.throws.items()
            if others:
                self.enter_a_mob(attack)
            elif name in self.phones and attack.target in self.phones:
                self.duel(name, throw, attack.target)
            elif name == ENTERS_HER_OWN and throw == "won" and not attack.retests:
                self.phones[name].tap("I won")
                self.board.answer("Enter it")
            else:
                self.enter_one(name, throw, attack)
            self.paper.play(attack)

    def enter_a_mob(self, attack):
        expect(self.mob.title).to_have_text(f"Three attack {short(attack.target)}")
        expect(self.mob.names).to_have_text(list(attack.throws))
        self.mob.tap(attack.retests, BRAWL)
        for name, throw in attack.throws.items():
            if throw != "won":
                self.mob.tap(name, throw.title())
        self.mob.enter.click()

    def enter_one(self, name, throw, attack):
        expect(self.page.locator("#challenger-name")).to_have_text(short(name))
        expect(self.card.heading).to_contain_text(f"attacks {short(attack.target)}")
        if attack.retests:
            role, ability = ("attacking", BRAWL) if attack.retests == name else ("defending", DODGE)
            self.card.chips(role).filter(has_text=ability).click()
        getattr(self.card, throw).click()

    def duel(self, name, throw, target):
        self.phones[name].tap(f"I {throw}")
        self.phones[target].answer("Agree")
        told = f"{name} beat {target}" if throw == "won" else f"{target} held off {name}"
        expect(self.board.journal.locator("li").first).to_contain_text(told)

    def next_round(self):
        expect(self.page.locator("#order .up")).to_have_count(0)
        self.board.tap("Next round")

    def taps(self):
        """The storyteller's, since it was last asked."""
        return int(self.page.evaluate("[sessionStorage.taps, (sessionStorage.taps = 0)][0]"))

    def check(self):
        paper = self.paper
        expect(outbox(self.board)).to_be_hidden(timeout=60_000)
        for name in TOTALS:
            expect(wounds(self.board, name)).to_have_count(paper.wounds[name])
            expect(total(self.board, name)).to_have_text(f"On a tie {paper.total(name)}")
        for name, phone in self.phones.items():
            expect(phone.page.locator(".first-total b")).to_have_text(str(paper.total(name)))
            assert short(HIDDEN) not in phone.page.content()


def card_codes(board):
    scene = board.page.url
    leave_for(board, "Scar log")
    board.follow("Roster")
    board.follow("Player cards")
    cards = board.page.locator(".cards li")
    codes = {name: cards.filter(has_text=name).locator("code").inner_text() for name in TRAITS}
    board.goto(scene)
    board.wait_until_live()
    return codes


def test_three_rounds_of_twelve_against_eight(demo, relay, open_screen, tmp_path):
    boards_signal, alders_signal = relay(demo), relay(demo)
    board = open_screen(boards_signal, LAPTOP, "Storyteller").wait_until_live()
    open_the_raid(board, demo, tmp_path, hidden=HIDDEN)
    # A foe is first, so that nobody has had a turn until all have declared.
    board.page.keyboard.press("p")
    board.dialog.get_by_label(D1).fill("30")
    board.page.keyboard.press("Enter")
    expect(board.page.locator("#order .up")).to_contain_text(short(D1))
    phones = {
        name: check_in(open_screen(alders_signal if name == "Alder" else demo, PHONE), code)
        for name, code in card_codes(board).items()
    }
    raid = Raid(board, phones)
    raid.taps()

    raid.players_declare(FIRST)
    raid.have_declared(12)
    raid.point_the_foes()
    raid.play(FIRST)
    raid.next_round()
    raid.check()
    counts = [raid.taps()]

    # The board has no signal from the end of the duel until the next round has begun.
    raid.players_declare(SECOND, again=True)
    raid.have_declared(12)
    raid.same_again()
    raid.play(SECOND[:8])
    cut(boards_signal, board)
    raid.play(SECOND[8:])
    raid.next_round()
    counts.append(raid.taps())
    raid.same_again()
    boards_signal.restore()
    raid.check()

    cut(alders_signal, phones["Alder"])
    raid.players_declare(THIRD)
    raid.have_declared(11)
    alders_signal.restore()
    raid.have_declared(12)
    raid.play(THIRD)
    raid.next_round()
    raid.check()
    counts.append(raid.taps())

    # `pytest -s` shows them.
    print("The storyteller's taps in each round:", counts)
    assert max(counts) <= BUDGET

    leave_for(board, "Recap")
    paper = raid.paper
    for name in TOTALS:
        figures = (str(each[name]) for each in (paper.won, paper.lost, paper.dealt, paper.wounds))
        cells = board.page.locator(".scores tr", has_text=name).locator("td")
        expect(cells).to_have_text(list(figures))
