"""Who may soak what, and a hit."""

from rules.parts import dice
from rules.tabletop import going_down, modifiers, shapes
from rules.tabletop.state import House, State, Work
from rules.wod import soaking
from rules.wod.soaking import SOAK, USUAL_DIFFICULTY, Hit

MARKS = {"bashing": "B", "lethal": "L", "aggravated": "A"}


def _marks_that_stamina_soaks(state: State) -> str:
    if state.regenerates:
        return "BLAR"
    if state.sheet.kind == "other":
        return {"bashing": "B", "lethal": "BL", "aggravated": "BLAR"}[shapes.present(state).soaks]
    return "BL" if state.vampire else "B"


def pool(state: State, house: House, mark: str, armor: int) -> int:
    """Armor soaks even what her body cannot."""
    if mark not in _marks_that_stamina_soaks(state):
        return armor
    return modifiers.pool(state, modifiers.stamina(state, house)) + armor


def hit(work: Work, command: Hit) -> None:
    state, kind = work.state, soaking.read_hit(work, command, tuple(MARKS))
    mark, amount = MARKS[kind], command.amount
    dice_pool = pool(state, work.house, mark, state.sheet.armor)
    why_not = f"Cannot soak {kind} damage{' in breed form' if state.garou else ''}."
    if command.silver and state.regenerates:
        mark, amount, dice_pool = "A", max(amount, 1), 0
        why_not = "Silver cannot be soaked without a Gift or fetish."
        work.note("silver" if command.amount else "silver_at_least")
    elif command.silver and state.garou:
        work.note("silver_safe")
    check = dice.Check(SOAK, dice_pool, USUAL_DIFFICULTY, amount, mark, command.source)
    soaking.soak_hit(work, command, check, why_not, going_down.wound)


def owe_or_take(work: Work, check: dice.Check, land: soaking.Land[Work]) -> None:
    """For damage that comes with no dice of its own."""
    if check.pool and check.amount:
        dice.owe(work, check)
    else:
        land(work, check.mark, check.amount)
