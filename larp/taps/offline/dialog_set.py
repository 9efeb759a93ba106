"""The dialogs that a page keeps for when there is no signal. Those who are alike share one."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from larp.live.power_buttons import opens_dialog
from larp.models import Character, Reveal
from larp.play.commands import powers
from larp.play.commands.powers import Known, in_words
from larp.play.scenes import cast
from larp.security import rights
from larp.security.rights import Right
from larp.taps import acts, helpers, newcomers
from larp.taps.acts import actions_for
from larp.taps.dialog import Dialog
from larp.taps.encounters import AddingPrepared, PreparedForm
from larp.taps.helpers import WhyForm
from larp.taps.offline import placeholders, power_dialogs
from larp.taps.offline.endings import endings
from larp.taps.powers import PowersForm
from larp.taps.registry import TAPS
from larp.taps.submission import Submission
from larp.taps.turns import PlacesForm
from rules import Refusal
from rules.core.actions import Action, Submenu
from rules.core.display import in_one_order
from rules.core.presets import plain
from rules.core.system import State

# Common to all, but opened only once someone is chosen.
TARGETED = ("menu", "powers", "power", "show", "side")
MOST_DRAWINGS = 400


class _Subject(NamedTuple):
    """Someone in the cast, or a kind of newcomer."""

    state: State
    actions: list[Action]
    # By the entry that marks each one's button.
    powers: dict[str, Known]
    submenus: list[Submenu]
    # The headings of the menu that her own buttons open alone.
    groups: list[str]

    @property
    def entries(self) -> set[str]:
        return {
            *(placeholders.menu_entry(each) for each in self.actions if each.group),
            *map(placeholders.submenu_entry, self.submenus),
            *self.powers,
            *(plain(each.name) for each in self.powers.values()),
        }


class _Menu(NamedTuple):
    """What the menus are drawn from."""

    actions: list[Action]
    marks: placeholders.Marks
    knows_a_power: bool

    def shape(self, submenus: Iterable[Submenu]) -> Hashable:
        entries = (
            *map(placeholders.menu_entry, self.actions),
            *map(placeholders.submenu_entry, submenus),
        )
        return self.knows_a_power, *((entry, self.marks.get(entry)) for entry in entries)


def _in_menu(subjects: Iterable[_Subject]) -> list[Action]:
    offered = [{placeholders.menu_entry(a): a for a in s.actions if a.group} for s in subjects]
    by_entry = {entry: action for each in offered for entry, action in each.items()}
    return [by_entry[entry] for entry in in_one_order(dict.fromkeys(map(tuple, offered)))]


@lru_cache(maxsize=16)
def _drawings(*settings: Hashable) -> dict[Hashable, SafeString]:
    """What has been drawn under these settings. Most requests find all that they need here."""
    return {}


class OfflineDialogs:
    """A board's, or with a target one sheet's."""

    def __init__(self, submission: Submission) -> None:
        self.submission, self.chronicle = submission, submission.chronicle
        self.for_staff = rights.holds(submission.member, Right.RUN)
        self.for_board = not submission.target_ids
        self.cast = (
            self._in_scene(submission.need_scene().pk) if self.for_board else submission.targets
        )

    def _in_scene(self, scene_id: int) -> list[Character]:
        rights.check(self.submission.member, Right.RUN)
        return list(self.chronicle.characters.filter(scene=scene_id).order_by("position"))

    def gather(self) -> tuple[dict[str, Any], list[SafeString]]:
        """The index, which is `Index` in static/js/offline/dialogs.js, and the dialogs."""
        chronicle = self.chronicle
        settings = chronicle.system_key, chronicle.house, repr(chronicle.stored_presets)
        self._drawn = _drawings(chronicle.pk, self.for_staff, *settings)
        self._places: dict[Hashable, int] = {}
        self._dialogs: list[SafeString] = []
        self._states = [each.state for each in self.cast]

        subjects = self._subjects()
        entries = {id: subject.entries for id, subject in subjects.items()}
        differing = set().union(*entries.values()) - set.intersection(*entries.values())
        marks = {entry: mark for mark, entry in enumerate(sorted(differing), 1)}
        by_entry = {e: k for subject in subjects.values() for e, k in subject.powers.items()}
        known = list(by_entry.values())
        others = power_dialogs.kept(chronicle, known) if self.for_staff else []
        menu = _Menu(_in_menu(subjects.values()), marks, bool(known))
        groups = (name for each in subjects.values() for name in each.groups)
        common = self._menus(menu, groups) | self._powers(known, others, menu)
        if self.for_board:
            common |= self._scene()
        common["why"] = self._keep(
            ("why", *(topic.title for topic in chronicle.topics(self._states))),
            lambda: helpers.Why(WhyForm(self._submission("why"), None)),
        )
        unsure = power_dialogs.shared_names([*others, *known])
        own = {id: self._own(each) | self._readings(each, unsure) for id, each in subjects.items()}
        shared = set.intersection(*(set(each.items()) for each in own.values()))
        actions = {each.key: each for subject in subjects.values() for each in subject.actions}
        index = {
            "common": common,
            "subjects": {
                id: {"own": own[id], "has": sorted(marks[e] for e in entries[id] & differing)}
                for id in subjects
            },
            # For someone who joins just as the signal goes.
            "anyone": {"own": dict(sorted(shared)), "has": []},
            "several": sorted(key for key, action in actions.items() if action.several),
            "targeted": TARGETED,
            "endings": endings(chronicle, actions.values(), [*others, *known]),
            "people": self._people(),
        }
        return index, self._dialogs

    def _subjects(self) -> dict[str, _Subject]:
        found = {str(each.uuid): each for each in self.cast}
        if self.for_board:
            scene = self.submission.need_scene()
            for kind, state in self._newcomers().items():
                found[kind] = newcomer = self._nobody(scene=scene)
                newcomer.state = cast.state_on_joining(scene, state, luck="0")
        return {id: self._subject(character) for id, character in found.items()}

    def _newcomers(self) -> dict[str, State]:
        system = self.chronicle.system
        made = {
            f"{way_in}:{kind.key}": system.new_state(kind.sheet, way_in == "minor_npcs")
            for kind in system.sheets.kinds
            for way_in in ("minor_npcs", "walk_in")
        }
        blocks = {f"block:{b.uuid}": newcomers.state_of(b) for b in self.chronicle.blocks.all()}
        return made | {kind: state for kind, state in blocks.items() if state}

    def _subject(self, character: Character) -> _Subject:
        member, shown = self.submission.member, character.describe(staff=self.for_staff)
        actions = actions_for(character).values()
        allowed = [each for each in actions if rights.holds(member, rights.for_action(each))]
        controls = self.chronicle.system.controls
        buttons = (*controls.board, *shown.board_buttons) if self.for_staff else ()
        groups = [dict(each.values).get("group", "") for each in buttons]
        hers = {action.group for action in allowed}
        submenus = [each for each in controls.submenus if hers & set(each.groups)]
        groups += [each.name for each in submenus]
        if not self.for_board:
            groups += [pool.group for pool in (*shown.pools, *shown.bids, *shown.retests)]
        known = powers.known(self.chronicle, character.state, shown.powers)
        marking = {power_dialogs.marking(self.chronicle, each): each for each in known}
        return _Subject(character.state, allowed, marking, submenus, list(filter(None, groups)))

    def _people(self) -> list[dict[str, Any]]:
        """For a sheet that staff open. Any other page lists all whom its viewer may know of."""
        if self.for_board or not self.for_staff:
            return []
        people = self._in_scene(scene_id) if (scene_id := self.cast[0].scene_id) else self.cast
        return [{"uuid": each.uuid, "seat": each.seat, "name": each.name} for each in people]

    def _own(self, subject: _Subject) -> dict[str, int]:
        opening = (each for each in subject.actions if each.fields or each.ruling)
        return {
            action.key: self._keep(action, partial(self._act, action))
            for action in map(placeholders.without_values, opening)
        }

    def _act(self, action: Action) -> acts.Act:
        return acts.Act(placeholders.OfflineActForm(self._submission(action.key), action))

    def _menu(self, menu: _Menu, group: str) -> placeholders.OfflineMenu:
        initial = {"group": group}
        form = placeholders.OfflineMenuForm(self._submission("menu"), None, initial=initial)
        return placeholders.OfflineMenu(form, *menu)

    def _shape(self, menu: _Menu) -> Hashable:
        system = self.chronicle.system
        word = system.powers and system.powers.word(self._states)
        return self.for_board, word, menu.shape(system.controls.submenus)

    def _menus(self, menu: _Menu, groups: Iterable[str]) -> dict[str, int]:
        shape = self._shape(menu)
        return {
            f"menu:{group}": self._keep(("menu", group, shape), partial(self._menu, menu, group))
            for group in dict.fromkeys(["", *groups])
        }

    def _powers(self, known: list[Known], others: list[Known], menu: _Menu) -> dict[str, int]:
        if (offered := self.chronicle.system.powers) is None:
            return {}

        def choosing() -> power_dialogs.OfflinePowers:
            form = PowersForm(self._submission("powers", self._nobody()), None)
            return power_dialogs.OfflinePowers(form, known, others, self._menu(menu, offered.group))

        entries = ((k.name, power_dialogs.marking(self.chronicle, k)) for k in known)
        marked = ((n, e, menu.marks.get(e), menu.marks.get(plain(n))) for n, e in entries)
        asking = (k for k in (*others, *known) if k.item and opens_dialog(offered, k.item))
        unlisted = partial(self._using, Known("", None))
        return {
            "powers": self._keep(("powers", self._shape(menu), *marked), choosing),
            "power": self._keep(("power", offered.cost(self._states)), unlisted),
            **{f"power:{each.name}": self._power(each) for each in asking},
        }

    def _readings(self, subject: _Subject, names: Iterable[str]) -> dict[str, int]:
        """Her own dialog for each name that means one thing to her and another to others."""
        hers = powers.known(self.chronicle, subject.state, names)
        return {f"power:{each.name}": self._power(each) for each in hers}

    def _power(self, power: Known) -> int:
        shape = "power", power.name, in_words(self.chronicle, power.item)
        return self._keep(shape, partial(self._using, power))

    def _using(self, power: Known) -> power_dialogs.OfflinePower:
        submission = self._submission("power", self._nobody())
        return power_dialogs.OfflinePower(power_dialogs.OfflinePowerForm(submission, power))

    def _scene(self) -> dict[str, int]:
        scene, submission = self.submission.need_scene(), self._submission
        # Of two who differ, the dialog offers to leave each as she is.
        unalike = self._nobody(reveal=Reveal.HIDDEN, alias="someone"), self._nobody()

        def opened(action: str) -> Dialog[Any]:
            return TAPS[action].dialog(TAPS[action].form(submission(action, *unalike), None))

        shape, places = (scene.uuid, scene.name, scene.moment.phase), {}
        for action in (action for action, tap in TAPS.items() if tap.offline):
            with suppress(Refusal):
                places[action] = self._keep((action, shape), partial(opened, action))
        moving = partial(placeholders.OfflineMoveTurn, submission("move_turn"))
        places["move_turn"] = self._keep(("move_turn", shape), moving)
        prepared = AddingPrepared(PreparedForm(submission("prepared"), None))
        places["prepared"] = self._keep(("prepared", shape, prepared.offers()), lambda: prepared)
        with suppress(Refusal):
            form = PlacesForm(submission("places"), None)
            boxes = tuple((name, field.label) for name, field in form.fields.items())
            places["places"] = self._keep(boxes, partial(placeholders.OfflinePlaces, form))
        return places

    def _nobody(self, **columns: Any) -> Character:
        return Character(chronicle=self.chronicle, **columns)

    def _submission(self, action: str, *targets: Character) -> placeholders.OfflineSubmission:
        asked = self.submission
        # A sheet's menu has nothing of the scene's.
        envelope = asked.envelope if self.for_board else replace(asked.envelope, scene=None)
        submission = placeholders.OfflineSubmission(
            self.chronicle, asked.member, envelope, action, []
        )
        submission.targets, submission.states_in_mind = list(targets), self._states
        return submission

    def _keep(self, shape: Hashable, dialog: Callable[[], Dialog[Any]]) -> int:
        """`shape` is all that the dialog depends on, besides the chronicle's settings."""
        place = self._places.get(shape)
        if place is None:
            self._dialogs.append(self._drawn.get(shape) or self._draw(shape, dialog()))
            place = self._places[shape] = len(self._dialogs) - 1
        return place

    def _draw(self, shape: Hashable, dialog: Dialog[Any]) -> SafeString:
        dialog.offline = True
        lines = render_to_string(dialog.template, dialog.context("in_dialog")).splitlines()
        html = mark_safe(" ".join(filter(None, map(str.strip, lines))))
        if len(self._drawn) >= MOST_DRAWINGS:
            self._drawn.clear()
        self._drawn[shape] = html
        return html
