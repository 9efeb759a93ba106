"""What a paper sheet holds in Mind's Eye."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rules.core.fields import Number, Tally
from rules.core.outcome import check_range
from rules.core.presets import plain
from rules.minds_eye import downtime, falling, printed_sheet, rulings, trait_lists, traits
from rules.minds_eye.scars import GRADES
from rules.minds_eye.sheet_fields import MOST_LEVELS, MOST_TRAITS
from rules.minds_eye.state import POOLS, SPENT, Listed, State, Work
from rules.minds_eye.trait_lists import Trait
from rules.minds_eye.vampire import torpor
from rules.parts import paper_downtime, pools
from rules.wod import paper


@dataclass(frozen=True)
class FromPaper(paper.FromPaper):
    rage_spent: int | None = None
    willpower_spent: int | None = None
    traits_spent: tuple[str, ...] | None = None
    superficial: int = 0
    minor: int = 0
    major: int = 0
    gnosis_spent: int | None = None
    # Named or not.
    traits_down: int | None = None
    blood_spent: int | None = None
    ungraded: int = 0
    form_traits_spent: tuple[str, ...] | None = None
    social_spent: tuple[str, ...] | int | None = None
    mental_spent: tuple[str, ...] | int | None = None
    abilities_spent: tuple[str, ...] | None = None
    luck_spent: tuple[str, ...] | int | None = None


def from_paper(work: Work, command: FromPaper) -> None:
    work.note("from_paper")
    set_results(work, command)
    paper_downtime.follow(work, command, downtime.pass_downtime, downtime.Downtime)


def set_results(work: Work, command: FromPaper) -> None:
    if command.marks:
        _set_marks(work, command.marks)
    for pool in POOLS:
        if (spent := getattr(command, f"{pool}_spent")) is not None:
            pools.set_left(work, pool, pools.left_after(work.state, pool, spent))
    if command.form_traits_spent is not None:
        check_range("A form’s traits spent", len(command.form_traits_spent), 0, MOST_TRAITS)
    if command.form_traits_spent is not None or command.traits_spent is not None:
        work.set(form_traits_spent=command.form_traits_spent or ())
    for kind, field in SPENT.items():
        if (listed := getattr(command, field)) is not None:
            work.set(**{field: ()})
            for name in [""] * listed if isinstance(listed, int) else listed:
                _lose(work, kind, name)
    if command.traits_down is not None:
        _count_traits(work, command.traits_down, len(command.traits_spent or ()))
    for grade in GRADES:
        paper.gain_scars(work, f"{command.origin}/{grade}", grade, getattr(command, grade))


def _count_traits(work: Work, down: int, named: int) -> None:
    """Those not named are what she can best spare, in the form that she was last known to be in."""
    traits.need_tracked(work.state)
    spent = len(work.state.traits_spent) + len(work.state.form_traits_spent)
    most = spent + len(trait_lists.left(work.state, work.house))
    check_range("Traits down in all", down, named, most)
    for _ in range(spent - down):
        traits.regain_trait(work, traits.RegainTrait())
    for _ in range(down - spent):
        traits.lose_trait(work, traits.LoseTrait())


def _lose(work: Work, kind: Listed, name: str) -> None:
    """Paper does not say which form she was in, so a name is her own before any form's."""
    traits.need_tracked(work.state, kind)
    own = [Trait(each) for each in trait_lists.unspent(work.state, kind)]
    is_own = name.casefold() in ("", *(each.name.casefold() for each in own))
    if is_own or kind != "physical" or not _lose_of_a_form(work, name):
        traits.use_up(work, name, own, kind, "lost_trait", traits.NOUNS[kind])


def _lose_of_a_form(work: Work, written: str) -> bool:
    """It is written as “Tireless”, or as “Tireless (Crinos)”."""
    for _, shifted in printed_sheet.in_each_form(work.state):
        for name in trait_lists.unspent_of_form(shifted, work.house):
            if plain(written) in (plain(name), plain(name + shifted.form)):
                work.set(form_traits_spent=(*work.state.form_traits_spent, name))
                work.note("lost_trait", trait=name, of=shifted.form)
                return True
    return False


def _set_marks(work: Work, written: str) -> None:
    marks = rulings.read_marks(work, written)
    # Clear the old marks by the rules, so that whatever hung on them ends. The new ones just stand.
    notes = len(work.notes)
    falling.change_track(work, marks="", averts_scar=False)
    del work.notes[notes:]
    work.set(marks=marks, out_for=None)
    work.set(torpor=torpor.box_is_marked(work.state))
    if work.state.mortally_wounded and not work.state.dead:
        work.set(out_for=0)


def _rates(pool: pools.Name, state: State) -> bool:
    return pool in state.pools and state.rating(pool) is not None


def _has_traits(state: State) -> bool:
    return state.sheet.traits is not None


def _lists(kind: Listed) -> Callable[[State], bool]:
    return lambda state: bool(state.sheet.listed(kind))


POOLS_SPENT = tuple(
    Number(
        f"{pool}_spent", f"{pool.title()} spent", 0, pools.LARGEST_POOL,
        only_with=partial(_rates, pool),
    )
    for pool in POOLS
)  # fmt: skip
TRAITS_SPENT = Tally("traits_spent", "Traits spent", MOST_TRAITS, only_with=_has_traits)
_either = partial(Tally, most=MOST_TRAITS, or_number=True)
OTHERS_SPENT = (
    _either("social_spent", "Social traits spent", only_with=_lists("social")),
    _either("mental_spent", "Mental traits spent", only_with=_lists("mental")),
    Tally("abilities_spent", "Abilities spent", MOST_LEVELS, only_with=_lists("abilities")),
    _either("luck_spent", "Luck spent", only_with=_lists("luck")),
)
PAPER = paper.action(
    FromPaper,
    rulings.TRACK_GUIDE,
    *(replace(field, label=f"{field.label} in all") for field in POOLS_SPENT),
    replace(
        TRAITS_SPENT,
        label="Physical traits spent, by name",
        help="A name is the character’s own before a form’s. Or say which: “Tireless (Crinos)”.",
    ),
    Number("traits_down", "Physical traits down in all", 0, MOST_TRAITS, only_with=_has_traits),
    *OTHERS_SPENT,
    *(
        replace(paper.scars_field(grade, f"{label} scars"), only_with=lambda state: state.can_scar)
        for grade, label in GRADES.items()
    ),
)
