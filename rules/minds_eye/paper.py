"""What a paper sheet holds in Mind's Eye."""

from dataclasses import dataclass, replace

from rules.core.fields import Number, Tally
from rules.core.outcome import check_range
from rules.minds_eye import downtime, falling, rulings, trait_lists, traits
from rules.minds_eye.scars import GRADES
from rules.minds_eye.sheet_fields import MOST_LEVELS, MOST_TRAITS
from rules.minds_eye.state import POOLS, SPENT, Listed, Work, has_blood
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
    luck_spent: tuple[str, ...] | None = None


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
        work.set(form_traits_spent=command.form_traits_spent)
    for kind, field in SPENT.items():
        if (listed := getattr(command, field)) is not None:
            work.set(**{field: ()})
            for name in [""] * listed if isinstance(listed, int) else listed:
                _lose_own(work, kind, name)
    if command.traits_down is not None:
        _count_traits(work, command.traits_down, len(command.traits_spent or ()))
    for grade in GRADES:
        paper.gain_scars(work, f"{command.origin}/{grade}", grade, getattr(command, grade))


def _count_traits(work: Work, down: int, named: int) -> None:
    check_range("Traits down in all", down, named, len(traits.need_tracked(work.state)))
    while len(work.state.traits_spent) > down:
        traits.regain_trait(work, traits.RegainTrait())
    for _ in range(down - len(work.state.traits_spent)):
        _lose_own(work, "physical", "")


def _lose_own(work: Work, kind: Listed, name: str) -> None:
    """Paper does not say which form she was in."""
    traits.need_tracked(work.state, kind)
    own = [each for each in trait_lists.left(work.state, work.house, kind) if not each.of_form]
    traits.use_up(work, name, own, kind, "lost_trait", traits.NOUNS[kind])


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


POOLS_SPENT = tuple(
    Number(
        f"{pool}_spent",
        f"{pool.title()} spent",
        0,
        pools.LARGEST_POOL,
        only_with=has_blood if pool == "blood" else None,
    )
    for pool in POOLS
)
TRAITS_SPENT = Tally("traits_spent", "Traits spent", MOST_TRAITS)
OTHERS_SPENT = (
    Tally("social_spent", "Social traits spent", MOST_TRAITS, or_number=True),
    Tally("mental_spent", "Mental traits spent", MOST_TRAITS, or_number=True),
    Tally("abilities_spent", "Abilities spent", MOST_LEVELS),
)
PAPER = paper.action(
    FromPaper,
    rulings.TRACK_GUIDE,
    *(replace(field, label=f"{field.label} in all") for field in POOLS_SPENT),
    replace(TRAITS_SPENT, label="All traits spent, by name"),
    Number("traits_down", "Traits down in all", 0, MOST_TRAITS),
    *OTHERS_SPENT,
    *(paper.scars_field(grade, f"{GRADES[grade]} scars") for grade in GRADES),
)
