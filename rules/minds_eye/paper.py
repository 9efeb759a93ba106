"""What a paper sheet holds in Mind's Eye."""

from dataclasses import dataclass, replace

from rules.core.fields import Number, Tally
from rules.core.outcome import check_range
from rules.minds_eye import downtime, falling, rulings, traits
from rules.minds_eye.scars import GRADES
from rules.minds_eye.sheet import MOST_TRAITS
from rules.minds_eye.state import POOLS, Work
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
    if command.traits_spent is not None:
        work.set(traits_spent=())
        for trait in command.traits_spent:
            traits.lose_trait(work, traits.LoseTrait(trait))
    if command.traits_down is not None:
        _count_traits(work, command.traits_down, len(command.traits_spent or ()))
    for grade in GRADES:
        paper.gain_scars(work, f"{command.origin}/{grade}", grade, getattr(command, grade))


def _count_traits(work: Work, down: int, named: int) -> None:
    check_range("Traits down in all", down, named, len(traits.need_tracked(work.state)))
    while len(work.state.traits_spent) > down:
        traits.regain_trait(work, traits.RegainTrait())
    for _ in range(down - len(work.state.traits_spent)):
        traits.lose_trait(work, traits.LoseTrait())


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
    Number(f"{pool}_spent", f"{pool.title()} spent", 0, pools.LARGEST_POOL) for pool in POOLS
)
TRAITS_SPENT = Tally("traits_spent", "Traits spent", MOST_TRAITS)
PAPER = paper.action(
    FromPaper,
    rulings.TRACK_GUIDE,
    *(replace(field, label=f"{field.label} in all") for field in POOLS_SPENT),
    replace(TRAITS_SPENT, label="All traits spent, by name"),
    Number("traits_down", "Traits down in all", 0, MOST_TRAITS),
    *(paper.scars_field(grade, f"{GRADES[grade]} scars") for grade in GRADES),
)
