"""What changes on one character's sheet in the keeper's file, and what the keeper is told."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from enum import StrEnum

from larp.exchange import statuses
from larp.exchange.grapevine import scar_traits, spelling
from larp.exchange.grapevine.master_file import MasterFile, Tag
from larp.exchange.grapevine.scar_history import ScarHistory
from larp.exchange.grapevine.scar_traits import ScarTrait
from larp.exchange.grapevine.spelling import key_of
from larp.exchange.matching import alike
from larp.models import BattleScar, Character, Review

# Grapevine writes a number as its PC does, so perhaps with a decimal comma.
A_NUMBER = re.compile(r"-?(?:[0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,9})")
# Before this version, temporary Glory was the tenths of `glory`.
FIRST_WITH_TEMPGLORY = Decimal("2.395")
# An import takes no longer one.
LONGEST_NAME = 80


class Section(StrEnum):
    WRITTEN = "Written in"
    REMOVED = "Taken out"
    BY_HAND = "To copy or check by hand"
    LEFT_OUT = "Left out"
    DOUBTFUL = "Doubtful matches"
    NOT_IN_FILE = "Not in the file"


def ids_in(character: Tag) -> list[str]:
    return [trait.id for _, _, trait in _traits_in(character) if trait.id]


def unwritten(character: Character, history: ScarHistory, written: Collection[str]) -> str:
    """All that would be written, for one whom the file lacks. `written` are the ids that it has."""
    ready = filter(_is_ready, history.scars_of(character))
    scars = (scar for scar in ready if not any(each in written for each in scar.ids))
    death = ["Dead."] if history.has_died(character) else []
    return " ".join([*(f"{_with_glory(scar)}." for scar in scars), *death])


class MasterSheet:
    def __init__(
        self,
        file: MasterFile,
        tag: Tag,
        character: Character,
        history: ScarHistory,
        holders: Mapping[str, str],
    ) -> None:
        """`holders` has, for each scar's id in the file, the name of the character it is on."""
        self.file, self.tag, self.character = file, tag, character
        self.history, self.holders = history, holders
        self.told: list[tuple[Section, str]] = []
        # The scars that no trait has been found for, and the traits that no id accounts for.
        self.free = history.scars_of(character)
        self.typed: list[ScarTrait] = []
        self.added: list[dict[str, str]] = []
        self.removed: list[tuple[Tag, Tag]] = []

    def update(self) -> list[tuple[Section, str]]:
        if self.character.guest:
            if missed := unwritten(self.character, self.history, self.holders):
                self._tell(Section.LEFT_OUT, f"{missed} A guest’s master sheet is kept at home.")
            return self.told
        self._follow_own_traits()
        self._pair_typed_traits()
        glory = sum(self._add(scar) for scar in self.free if _is_due(scar))
        if glory:
            self._add_glory(glory)
        if not self.tag.children:
            self._recall_copies()
        self._write_death()
        if self.added or self.removed:
            self.file.revise(self.tag, self.added, self.removed)
        return self.told

    def _tell(self, section: Section, what: str) -> None:
        self.told.append((section, what))

    def _follow_own_traits(self) -> None:
        by_id = {each: scar for scar in self.free for each in scar.ids}
        for features, tag, trait in _traits_in(self.tag):
            if scar := by_id.get(trait.id):
                self.free = [each for each in self.free if each is not scar]
                if scar.is_borne:
                    self._keep(tag, trait, scar)
                else:
                    self._remove(features, tag, trait, scar)
            elif trait.id:
                self.typed.append(trait)
            # Whoever raised the count of a trait meant more scars of that name.
            self.typed += [ScarTrait(trait.name, "", 1)] * (trait.count - bool(trait.id))

    def _keep(self, tag: Tag, trait: ScarTrait, scar: BattleScar) -> None:
        if _waits(scar):
            return
        # Any other name is the keeper's own.
        if not _is_called(scar, trait) and self.history.was_called(scar, trait.name):
            self._tell(Section.WRITTEN, f"“{trait.name}” is now “{scar}”.")
            self.file.set(tag, "name", self._title(scar))
        if trait.glory != (glory := _glory(scar)):
            by_hand = f"{'Add' if glory > trait.glory else 'Take off'} {abs(glory - trait.glory)}"
            self._tell(
                Section.BY_HAND,
                f"“{scar}” was written with {trait.glory} Glory, and is now worth {glory}. "
                f"{by_hand} temporary Glory, and make the note say “Glory {glory}, Scarbook” "
                "before the id.",
            )

    def _remove(self, features: Tag, tag: Tag, trait: ScarTrait, scar: BattleScar) -> None:
        gone = f"“{trait.name}” was {_how_it_went(scar)}."
        if trait.glory:
            gone += f" Its {trait.glory} Glory stays, unless you take it back by hand."
        if trait.count > 1:
            advice = "Lower its count by one, and clear its note."
            self._tell(Section.BY_HAND, f"{gone} The file has {trait.count} of it. {advice}")
        else:
            self.removed.append((features, tag))
            self._tell(Section.REMOVED, gone)

    def _pair_typed_traits(self) -> None:
        """A scar that came from a file has the first claim, so that a new namesake is written."""

        def by_any_name(scar: BattleScar, trait: ScarTrait) -> bool:
            return _is_called(scar, trait) or self.history.was_called(scar, trait.name)

        self._pair(lambda scar, trait: scar.is_imported and by_any_name(scar, trait))
        # One with another chronicle's id is that chronicle's scar.
        self.typed = [trait for trait in self.typed if not trait.id]
        self._pair(lambda scar, trait: _is_ready(scar) and _is_called(scar, trait))
        self._pair(lambda scar, trait: scar.is_borne and by_any_name(scar, trait))
        self._pair(by_any_name)

    def _pair(self, fits: Callable[[BattleScar, ScarTrait], bool]) -> None:
        for trait in list(self.typed):
            if scar := next((scar for scar in self.free if fits(scar, trait)), None):
                self.free.remove(scar)
                self.typed.remove(trait)
                self._leave_typed(trait, scar)

    def _leave_typed(self, trait: ScarTrait, scar: BattleScar) -> None:
        if not scar.is_borne:
            gone = f"“{trait.name}” was {_how_it_went(scar)}"
            self._tell(Section.BY_HAND, f"{gone}. It stays, since it was not written from here.")
        elif not scar.is_imported:
            there = f"The file already has “{trait.name}”, typed by hand, so nothing is added."
            self._tell(Section.LEFT_OUT, f"{_with_glory(scar)}. {there}")

    def _add(self, scar: BattleScar) -> int:
        """Returns the Glory that goes in with it."""
        told = _with_glory(scar)
        if reason := _waits(scar):
            self._tell(Section.LEFT_OUT, reason)
        elif holder := next(filter(None, map(self.holders.get, scar.ids)), ""):
            self._tell(Section.BY_HAND, f"{told}. Its trait is on another sheet, that of {holder}.")
        elif not self.tag.children:
            self._tell(Section.BY_HAND, f"{told}. This sheet has no Features list.")
        else:
            self._tell(Section.WRITTEN, f"{told}.")
            self.added.append({"name": self._title(scar), "note": _note(scar)})
            self._warn_of_doubles(scar)
            return _glory(scar)
        return 0

    def _recall_copies(self) -> None:
        """With no Features list, nothing shows which scars the keeper has copied by hand."""
        for scar in (each for each in self.free if not (each.is_borne or each.is_imported)):
            if scar.name and self.history.was_approved(scar):
                gone = f"“{scar}” was {_how_it_went(scar)}."
                self._tell(Section.BY_HAND, f"{gone} If you copied it, take it out.")

    def _warn_of_doubles(self, scar: BattleScar) -> None:
        if like := next((trait for trait in self.typed if alike(trait.name[:80], scar.name)), None):
            self._tell(Section.BY_HAND, f"“{scar}” may be the same as “{like.name}” in the file.")
        if _glory(scar) and self.history.came_back(scar):
            twice = "If its Glory was left in when its trait was taken out, it now counts twice."
            self._tell(Section.BY_HAND, f"“{scar}” was restored. {twice}")

    def _title(self, scar: BattleScar) -> str:
        name = spelling.spelled(scar.name, self.file.encoding)[:LONGEST_NAME]
        if not spelling.fits(name, self.file.encoding):
            lacks = "has letters that the file’s encoding lacks. Grapevine shows them as numbers."
            self._tell(Section.BY_HAND, f"“{scar}” {lacks}")
        elif name != scar.name:
            self._tell(Section.WRITTEN, f"The file spells it “{name}”.")
        return scar_traits.title_for(name)

    def _add_glory(self, glory: int) -> None:
        was = self.tag.text("tempglory") or "0"
        number, version = _number(was), _number(self.file.version)
        if number is None or (version and version < FIRST_WITH_TEMPGLORY):
            self._tell(Section.BY_HAND, f"Add {glory} temporary Glory. The file’s is unclear.")
            return
        now = f"{number + glory:f}".replace(".", "," if "," in was else ".")
        self.file.set(self.tag, "tempglory", now)
        self._tell(Section.WRITTEN, f"Temporary Glory: {was} → {now}.")

    def _write_death(self) -> None:
        was = self.tag.text("status")
        cells, has_died = {"status": was}, self.history.has_died(self.character)
        if statuses.is_dead(cells):
            # Nothing says who wrote that status, or what it was before.
            if not has_died and self.history.deaths_of(self.character):
                taken_back = "The death was taken back in Scarbook."
                self._tell(Section.BY_HAND, f"{taken_back} The file’s status is still {was}.")
        elif has_died:
            self.file.set(self.tag, "status", "Dead")
            self._tell(Section.WRITTEN, f"Status: {was or 'empty'} → Dead.")
            if "npc" in statuses.with_npc(cells) and not self.tag.text("npc"):
                self.file.set(self.tag, "npc", "yes")
                self._tell(Section.WRITTEN, "Ticked as an NPC, which only the status said.")
        elif self.character.state.dead:
            self._tell(Section.LEFT_OUT, "The death was voided in review.")


def _traits_in(character: Tag) -> list[tuple[Tag, Tag, ScarTrait]]:
    return [
        (features, tag, trait)
        for features in character.children
        for tag in features.children
        if (trait := scar_traits.read(tag.element))
    ]


def _is_due(scar: BattleScar) -> bool:
    return scar.is_borne and not scar.is_imported


def _is_ready(scar: BattleScar) -> bool:
    return _is_due(scar) and not _waits(scar)


def _waits(scar: BattleScar) -> str:
    """Why it cannot be written yet."""
    if not key_of(scar.name):
        return f"A {scar.chronicle.words.scar} has no name yet."
    return "" if scar.review == Review.APPROVED else f"“{scar}” is not approved yet."


def _is_called(scar: BattleScar, trait: ScarTrait) -> bool:
    return key_of(scar.name) == key_of(trait.name)


def _how_it_went(scar: BattleScar) -> str:
    return "healed" if scar.stands else "voided"


def _glory(scar: BattleScar) -> int:
    return scar.earned_glory if scar.chronicle.system.scars.has_glory else 0


def _with_glory(scar: BattleScar) -> str:
    return f"“{scar}”, with {glory} Glory" if (glory := _glory(scar)) else f"“{scar}”"


def _note(scar: BattleScar) -> str:
    return scar_traits.note_for(scar.uuid, _glory(scar))


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if A_NUMBER.fullmatch(text) else None
