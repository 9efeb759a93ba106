"""Keeping BattleScar rows in step with the scars that the rules hand out."""

from collections.abc import Iterable
from typing import Any

from larp.models import BattleScar, Character, Entry, ScarEdit
from rules.outcome import Scar


class ScarLedger:
    """One entry's changes to scars. Each is saved with a ScarEdit."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self._edits: list[tuple[BattleScar, dict[str, list[Any]]]] = []

    @property
    def changed(self) -> bool:
        return bool(self._edits)

    def gain(self, character: Character, scars: Iterable[Scar]) -> None:
        for scar in scars:
            row = character.scars.filter(origin=scar.origin, cause=scar.cause).first()
            self._match(row or self._new_row(character, scar, self.entry), scar)

    def settle(self, character: Character, scars: Iterable[tuple[Scar, Entry]]) -> None:
        """Make her rows agree with all that her history now holds, given oldest first."""
        rows = {(row.origin, row.cause): row for row in character.scars.all()}
        standing = {}
        for scar, source in scars:
            identity = scar.origin, scar.cause
            if identity not in rows:
                rows[identity] = self._new_row(character, scar, source)
            standing[identity] = scar
        for identity, row in rows.items():
            if identity in standing:
                self._match(row, standing[identity])
            else:
                self.edit(row, vanished=True)

    def edit(self, row: BattleScar, **columns: Any) -> None:
        changes = {
            column: [getattr(row, column), value]
            for column, value in columns.items()
            if getattr(row, column) != value
        }
        for column in changes:
            setattr(row, column, columns[column])
        if changes or row.pk is None:
            self._edits.append((row, changes))

    def save(self) -> None:
        for row, changes in self._edits:
            row.save()
            ScarEdit.objects.create(scar=row, entry=self.entry, changes=changes)

    def _match(self, row: BattleScar, scar: Scar) -> None:
        self.edit(row, grade=scar.grade, chop=scar.chop, vanished=False)

    def _new_row(self, character: Character, scar: Scar, source: Entry) -> BattleScar:
        return BattleScar(
            chronicle=character.chronicle,
            character=character,
            origin=scar.origin,
            cause=scar.cause,
            scene=source.scene,
            gained_at=source.made_at,
        )
