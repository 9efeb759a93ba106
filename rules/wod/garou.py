"""Breeds and forms, which every Werewolf system shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, get_args

from rules.commands import Command
from rules.core.actions import Action, Button, Who
from rules.core.fields import Choice, options
from rules.core.outcome import Refusal
from rules.core.records import Record
from rules.core.system import Kind
from rules.core.working import Working

Breed = Literal["homid", "metis", "lupus"]
Form = Literal["homid", "glabro", "crinos", "hispo", "lupus"]
# In a downtime. With "breed" she heals as she is, as her sheet forecasts, and shifts as it ends.
Meanwhile = Form | Literal["same", "breed"]

BREED_FORMS: dict[Breed, Form] = {"homid": "homid", "metis": "crinos", "lupus": "lupus"}
BREEDS, FORMS = options(BREED_FORMS), options(get_args(Form))
KINDS = tuple(Kind(breed, f"{breed.title()} Garou", {"breed": breed}) for breed in BREED_FORMS)
FORM_MEANWHILE = Choice(
    "into", "Form", (("breed", "Back in breed form"), ("same", "As now"), *FORMS), "breed"
)

# Grapevine's types. Mages and hunters are mortal in body, whatever else they are.
SHIFTERS = ("werewolf", "fera")
HUMANS = ("mortal", "mage", "hunter")
SENTENCES = {"shifts": "Shifts to {form}.", "cannot_shift": "Cannot shift to {form}: still down."}


@dataclass(frozen=True)
class Shift(Command):
    verb = "shift"
    into: Form


SHIFT = Action(
    "shift",
    "Shift form",
    Shift,
    (Choice("into", "Form", FORMS, quick=True),),
    who=Who.OWNER,
    group="Wounds",
    several=True,
    applies=lambda state: not state.unconscious,
    likely=True,
)


class Born(Protocol):
    @property
    def breed(self) -> Breed: ...


class Shifts(Protocol):
    @property
    def sheet(self) -> Born: ...
    @property
    def garou(self) -> bool: ...
    @property
    def form(self) -> Form: ...
    @property
    def unconscious(self) -> bool: ...
    @property
    def dead(self) -> bool: ...


SHIFT_BUTTON = Button("Shift form", "shift", opens=True)
BOARD_SHIFT = Button("Shift…", "shift", opens=True, shortcut="e")


def is_natural(breed: Breed, form: Form) -> bool:
    """A Homid or Lupus in breed form, who does not regenerate."""
    return breed != "metis" and form == BREED_FORMS[breed]


def nature(breed: str, form: Form) -> str:
    return f"{breed} (breed form)" if breed == form.title() else f"{form.title()}, born {breed}"


def shift(work: Working[Shifts, object], command: Shift) -> None:
    if not work.state.garou:
        raise Refusal("Only a werewolf changes form.", code="wrong_kind")
    if work.state.form == command.into:
        raise Refusal(f"This character is already in {command.into.title()}.", code="no_change")
    work.require(
        not work.state.unconscious, "An unconscious character cannot shift.", code="cannot_act"
    )
    work.set(form=command.into)
    work.note("shifts", form=command.into.title())


def _has_yet_to_shift(state: Shifts, into: Form) -> bool:
    return into != state.form and state.garou and not state.dead


def shift_if_able(work: Working[Shifts, object], into: Meanwhile) -> None:
    if into == "same" or into == "breed" or work.state.unconscious:
        return
    if _has_yet_to_shift(work.state, into):
        shift(work, Shift(into))


def end_downtime(work: Working[Shifts, object], into: Meanwhile) -> None:
    if into == "breed":
        into = BREED_FORMS[work.state.sheet.breed]
        shift_if_able(work, into)
    if into != "same" and _has_yet_to_shift(work.state, into):
        work.note("cannot_shift", form=into.title())


def breed_of(record: Record, assumed: list[str]) -> Breed:
    written = record.breed.casefold().replace("é", "e")
    if not written:
        assumed.append("No breed given, so taken as Homid.")
        return "homid"
    # Every other Fera breed is named for the animal that she was born as.
    unnamed: Breed = "lupus" if record.creature == "fera" else "homid"
    breed = next((name for name in BREED_FORMS if name in written), unnamed)
    if breed != written:
        assumed.append(f"Breed “{record.breed}” follows the rules for {breed.title()}.")
    return breed


def row_defaults(row: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    if "kind" in row:
        return {}, []
    if row.get("rage"):
        return {}, ["Has Rage but no breed, so taken as a Homid Garou."]
    return {"kind": "human"}, ["No breed given, so taken as a human."]
