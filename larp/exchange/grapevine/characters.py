"""One character's sheet and scars, from her element."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from xml.etree.ElementTree import Element

from larp.exchange import name_lists, statuses
from larp.exchange.found import FileError, Found
from larp.exchange.grapevine import scar_traits
from larp.exchange.grapevine.trait_lists import TraitLists, count_in, text_of
from rules.core import records
from rules.core.fields import Field, Names
from rules.core.presets import plain
from rules.core.records import Equipment, Record

POOLS = {
    "werewolf": ("rage", "gnosis", "willpower"),
    "fera": ("rage", "gnosis", "willpower"),
    "vampire": ("blood", "willpower"),
    "mortal": ("blood", "willpower"),
}
NEGATIVE = ("Negative Physical", "Negative Social", "Negative Mental")
# For a system whose sheets have none, since the shell prints them all the same.
GIFTS = Names("known_gifts", "Gifts", 0, records.without_source, match=plain)
# The field that a sheet needs for each list. Features and Tempers need none.
FIELD_FOR = {
    "Health Levels": "track",
    "Physical": "physical_traits",
    "Social": "social_traits",
    "Mental": "mental_traits",
    **dict.fromkeys(NEGATIVE, "negative_traits"),
    "Abilities": "abilities",
    "Merits": "merits",
    "Flaws": "flaws",
    "Equipment": "weapons",
    "Numina": GIFTS.name,
}
MOST_SCARS = 200
LONGEST_TEXT = 200


def read(element: Element, where: str, fields: Mapping[str, Field]) -> Found:
    """`fields` are those of the chronicle's sheets, by name."""
    name, creature, lists = text_of(element, "name"), element.tag, TraitLists(element)
    if not name:
        name = f"Unnamed {creature}"
        lists.notes.append("The file gives no name.")
    gifts = fields.get(GIFTS.name)
    try:
        record = _record(element, lists, gifts if isinstance(gifts, Names) else GIFTS)
        scars = _scars(lists)
    except FileError as fault:
        return Found(name, where, Record(creature, text_of(element, "breed")), error=str(fault))
    return Found(name, where, record, _cells(element), scars, tuple(lists.notes))


def unused_lists(element: Element, fields: Collection[str]) -> list[str]:
    """The titles of those that hold something, and have no place on a sheet with those fields."""
    needs = FIELD_FOR | {_powers_title(element): GIFTS.name}
    used = {"features", "tempers", *(t.casefold() for t in needs if needs[t] in fields)}
    titles = (text_of(each, "name")[:40] for each in element.findall("traitlist") if len(each))
    return [title for title in titles if title and title.casefold() not in used]


def _powers_title(element: Element) -> str:
    return "Disciplines" if element.tag == "vampire" else "Gifts"


def _cells(element: Element) -> dict[str, str]:
    cells = {column: text_of(element, column) for column in ("player", "status", "auspice", "npc")}
    pack = text_of(element, "pack") or text_of(element, "coterie")
    cells |= {"pack": pack, "tribe": _tribe(element)}
    # The binary form says no wherever the box was left unticked, and the XML form says nothing.
    if cells["npc"] == "no":
        del cells["npc"]
    return {"npc": "no"} | statuses.with_npc({c: text for c, text in cells.items() if text})


def _tribe(element: Element) -> str:
    return text_of(element, "tribe") or text_of(element, "fera") or text_of(element, "clan")


def _scars(lists: TraitLists) -> tuple[dict[str, str], ...]:
    scars = []
    for trait in lists.traits("Features"):
        if scar := scar_traits.read(trait):
            cells = {"name": scar.name, "description": scar.description}
            scars += [cells | {"id": scar.id} if scar.id else cells, *[cells] * (scar.count - 1)]
        elif name := text_of(trait, "name"):
            lists.notes.append(f"“{name[:80]}” is left out, not being a Battle Scar.")
    if len(scars) > MOST_SCARS:
        raise FileError(f"Features lists more than {MOST_SCARS} scars.")
    return tuple(scars)


def _record(element: Element, lists: TraitLists, gifts: Names) -> Record:
    negative = (lists.loosely_counted(title, "trait") for title in NEGATIVE)
    numina = (text_of(trait, "name")[:LONGEST_TEXT] for trait in lists.traits("Numina"))
    return Record(
        creature=element.tag,
        breed=text_of(element, "breed"),
        tribe=_tribe(element),
        rank=text_of(element, "rank")[:LONGEST_TEXT],
        association=text_of(element, "association")[:LONGEST_TEXT],
        track=lists.counted("Health Levels"),
        physical_traits=lists.counted("Physical"),
        social_traits=lists.loosely_counted("Social", "trait"),
        mental_traits=lists.loosely_counted("Mental", "trait"),
        negative_traits=sum(negative, ()),
        abilities=lists.loosely_counted("Abilities", "Ability"),
        gifts=name_lists.once_each(lists.names(_powers_title(element), "Gift", gifts.tidy), gifts),
        numina=tuple(filter(name_lists.is_a_name, numina)),
        merits=lists.once_each("Merits", "Merit"),
        flaws=lists.once_each("Flaws", "Flaw"),
        equipment=tuple(map(Equipment, lists.once_each("Equipment", "item"))),
        pools=_pools(element, lists),
        generation=_generation(element),
    )


def _generation(element: Element) -> int:
    """It is free text, such as “9th” or “unknown”, and not worth losing her for."""
    number = re.fullmatch(r"([0-9]{1,2})(?:[^0-9].*)?", text_of(element, "generation"))
    return int(number[1]) if number else 0


def _pools(element: Element, lists: TraitLists) -> dict[str, tuple[int, int]]:
    if element.tag == "various":
        tempers = Counter(name.casefold() for name in lists.counted("Tempers"))
        return {name: (count, count) for name, count in tempers.items()}
    pools = {}
    for pool in POOLS.get(element.tag, ("willpower",)):
        permanent = count_in(text_of(element, pool), 0, pool.title())
        temporary = text_of(element, f"temp{pool}")
        pools[pool] = permanent, count_in(temporary, permanent, f"Temporary {pool.title()}")
    return pools
