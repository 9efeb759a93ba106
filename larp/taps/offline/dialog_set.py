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
from rules.core.actions import Action
from rules.core.display import in_one_order
from rules.core.system import State

# Common to all, but opened only once someone is chosen.
TARGETED = ("menu", "powers", "power", "show", "side")
MOST_DRAWINGS = 400


class _Subject(NamedTuple):
    """Someone in the cast, or a kind of newcomer."""

    actions: list[Action]
    # By the entry that marks each one's button.
    powers: dict[str, Known]
    # The headings of the menu that her own buttons open alone.
    groups: list[str]

    @property
    def entries(self) -> set[str]:
        in_menu = (placeholders.menu_entry(each) for each in self.actions if each.group)
        headings = (f"{each.group}/" for each in self.actions)
        return {*in_menu, *headings, *self.powers}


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
        common = self._menus(subjects.values(), marks) | self._powers(known, others, marks)
        if self.for_board:
            common |= self._scene()
        common["why"] = self._keep(
            ("why", *(topic.title for topic in chronicle.topics(self._states))),
            lambda: helpers.Why(WhyForm(self._submission("why"), None)),
        )
        own = {id: self._own(subject) for id, subject in subjects.items()}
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
        groups += [name for name in controls.submenus if name in hers]
        if not self.for_board:
            groups += [pool.group for pool in (*shown.pools, *shown.bids, *shown.retests)]
        known = powers.known(self.chronicle, character.state, shown.powers)
        marking = {power_dialogs.marking(self.chronicle, each): each for each in known}
        return _Subject(allowed, marking, list(filter(None, groups)))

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

    def _menus(self, subjects: Iterable[_Subject], marks: placeholders.Marks) -> dict[str, int]:
        offered = [{placeholders.menu_entry(a): a for a in s.actions if a.group} for s in subjects]
        by_entry = {entry: action for each in offered for entry, action in each.items()}
        entries = in_one_order(dict.fromkeys(map(tuple, offered)))
        actions = [by_entry[entry] for entry in entries]

        def menu(group: str) -> placeholders.OfflineMenu:
            form = placeholders.OfflineMenuForm(
                self._submission("menu"), None, initial={"group": group}
            )
            return placeholders.OfflineMenu(form, actions, marks)

        marked = ((e, marks.get(e), marks.get(f"{by_entry[e].group}/")) for e in entries)
        shape = self.for_board, *marked
        return {
            f"menu:{group}": self._keep(("menu", group, shape), partial(menu, group))
            for group in dict.fromkeys(["", *(name for each in subjects for name in each.groups)])
        }

    def _powers(
        self, known: list[Known], others: list[Known], marks: placeholders.Marks
    ) -> dict[str, int]:
        if (offered := self.chronicle.system.powers) is None:
            return {}

        def choosing() -> power_dialogs.OfflinePowers:
            form = PowersForm(self._submission("powers", self._nobody()), None)
            items = [each.item for each in others if each.item]
            return power_dialogs.OfflinePowers(form, known, items, marks)

        def using(power: Known) -> power_dialogs.OfflinePower:
            submission = self._submission("power", self._nobody())
            return power_dialogs.OfflinePower(power_dialogs.OfflinePowerForm(submission, power))

        def shape(power: Known) -> Hashable:
            return power.name, in_words(self.chronicle, power.item)

        marked = ((shape(k), marks.get(power_dialogs.marking(self.chronicle, k))) for k in known)
        asking = (k for k in (*others, *known) if k.item and opens_dialog(offered, k.item))
        unlisted = partial(using, Known("", None))
        return {
            "powers": self._keep(("powers", offered.word(self._states), *marked), choosing),
            "power": self._keep(("power", offered.cost(self._states)), unlisted),
            **{
                f"power:{k.name}": self._keep(("power", shape(k)), partial(using, k))
                for k in asking
            },
        }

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
