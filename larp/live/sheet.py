"""One character's sheet, for her player or for staff."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.urls import reverse

from larp.live import fragments
from larp.live.fragments import Parts, Row, Rows, Sections, Tap, command, row
from larp.live.questions import approvals, questions
from larp.live.snapshot import Snapshot
from larp.models import BattleScar, Character, PlayerEntries, Reveal, Review


class Sheet(NamedTuple):
    character_id: int
    staff: bool

    def parts(self, snapshot: Snapshot) -> Parts:
        """Nearly every sheet is unchanged by a hit, so finding that out must cost little."""
        scene_id, revision = snapshot.stamps[self.character_id]
        when, shared = snapshot.around(scene_id, _others)
        stamp = revision, when, snapshot.asked_by.get(self.character_id)
        return snapshot.remember(self, stamp, Sheet._own, self, snapshot), shared

    def _own(self, snapshot: Snapshot) -> Sections:
        character = snapshot.characters[self.character_id]
        chronicle, scene = snapshot.chronicle, snapshot.scenes.get(character.scene_id or 0)
        acts = self.staff or chronicle.player_entries != PlayerEntries.OFF
        description = snapshot.describe(character, staff=self.staff)
        where, clock = [description.nature], snapshot.clock(scene)
        if scene:
            counting = description.counts_rounds and not clock.zero
            round = fragments.round_and_phase(scene.moment, chronicle.system, counting)
            where += [scene.name, *(part.lower() for part in round if part)]
            if chronicle.system.played_live and not (round[0] or clock.zero):
                where.append("clock paused")
        urgent, others = questions(
            character, description, character.name if self.staff else "", acts
        )
        player = snapshot.players.get(character.player_id)
        member = str(player.uuid) if player and not self.staff else ""
        controls = partial(self._controls, character, acts)
        return {
            "who": {
                **row("sheet_name", "name", name=character.name, member=member),
                **row(
                    "sheet_place",
                    "place",
                    where=" · ".join(where),
                    scene="" if self.staff or not scene else str(scene.uuid),
                    moment=scene and replace(scene.moment, clock=0),
                ),
            },
            "sheet": {
                **row(
                    "sheet_standing",
                    "standing",
                    headline=description.headline,
                    tone=description.tone,
                    meaning=description.meaning,
                    subject=",".join(description.subjects),
                    # A tag with no text is a deadline, which the meaning gives in full.
                    badges=clock.badges(scene, (tag for tag in description.tags if tag.text)),
                ),
                **row(
                    "sheet_modifiers",
                    "modifiers",
                    badges=clock.badges(scene, description.modifiers),
                ),
                **row("sheet_track", "levels", levels=description.levels),
                **row("sheet_pools", "pools", pools=description.pools, acts=acts),
                **self._news(snapshot, character),
                **row(
                    "sheet_notes",
                    "notes",
                    armor=description.armor,
                    forecast=description.forecast,
                    reminders=description.reminders,
                ),
                **self._queries(snapshot, character),
                **self._scars(snapshot, character),
            },
            "questions": urgent | others | self._waiting(snapshot, character),
            "controls": snapshot.remember(("controls", self), None, controls),
        }

    def _controls(self, character: Character, acts: bool) -> Rows:
        chronicle, system = character.chronicle, character.chronicle.system
        hers = {"menu", *(each.key for each in system.actions(character.state, chronicle.house))}
        standing = system.controls.board if self.staff else system.controls.phone
        buttons = (button for button in standing if button.action in hers)
        taps = tuple(map(fragments.tap, buttons)) if acts else ()
        return row("sheet_controls", "buttons", taps=taps, storyteller=chronicle.words.storyteller)

    def _news(self, snapshot: Snapshot, character: Character) -> Rows:
        """What last happened to her, and her player's last entry if that was something else."""
        steps, chronicle = snapshot.steps[character.pk], snapshot.chronicle
        last, own = steps.get(character.last_step_id or 0), steps.get(character.own_step_id or 0)
        if self.staff or chronicle.player_entries != PlayerEntries.AT_ONCE:
            own = None
        lines = tuple(
            (
                chronicle.system.explain(step.notes, staff=self.staff, names={}),
                step.void,
                bool(step.edit),
                str(step.entry.uuid) if step == own else "",
            )
            for step in dict.fromkeys([last, own])
            if step
        )
        return row("sheet_news", "news", lines=tuple(line for line in lines if line[0]))

    def _scars(self, snapshot: Snapshot, character: Character) -> Rows:
        words, zone = snapshot.chronicle.words, ZoneInfo(snapshot.chronicle.time_zone)
        scars = tuple(
            (
                self._address(character, scar),
                scar.name,
                " · ".join(
                    filter(None, [scar.grade_label, scar.cause_label, str(scar.scene or "")])
                ),
                scar.gained_at.astimezone(zone).date(),
                f"{scar.description} {scar.effect}",
                scar.healed,
            )
            for scar in snapshot.scars[character.pk]
            if not scar.is_death
        )
        carried = sum(not healed for *_, healed in scars)
        return row("sheet_scars", "scars", title=words.scars, scars=scars, carried=carried)

    def _queries(self, snapshot: Snapshot, character: Character) -> Rows:
        queried = (scar for scar in snapshot.scars[character.pk] if scar.review == Review.QUERIED)
        queries = tuple((self._address(character, scar), str(scar)) for scar in queried)
        return row("sheet_queries", "queries", queries=queries)

    def _address(self, character: Character, scar: BattleScar) -> str:
        if self.staff:
            return scar.get_absolute_url()
        return reverse("own_scar", args=[scar.chronicle_id, character.uuid, scar.uuid])

    def _waiting(self, snapshot: Snapshot, character: Character) -> Rows:
        hers = [each for each in snapshot.requests if each.asker_id == character.pk]
        if self.staff:
            return approvals(hers)
        rows: Rows = {}
        # A storyteller's late tap on her is none of her player's business.
        for each in (each for each in hers if not each.member.is_staff):
            whom = f", on {each.target_name}" if each.target_name else ""
            storyteller = snapshot.chronicle.words.storyteller
            lead, label = f"Waiting for a {storyteller}", "Take it back"
            if not each.waits:
                lead, label = f"A {storyteller} {each.status}", "OK"
            text = f"{lead}: {each.label}{whom}."
            taps = (Tap(label, command("decline", request=each.uuid)),)
            rows |= row("question", f"wait-{each.uuid}", text=text, taps=taps)
        return rows


def _others(snapshot: Snapshot, scene_id: int | None) -> Sections:
    seen = snapshot.draw_cast("seen", scene_id, None, partial(_seen, snapshot)) if scene_id else ()
    return {"others": dict(filter(None, seen))}


def _seen(snapshot: Snapshot, character: Character) -> Row | None:
    """The one place that decides what a player sees of someone else. It adds, never removes."""
    if character.reveal == Reveal.HIDDEN:
        return None
    allowed: dict[str, str] = {"name": character.shown_name}
    if character.reveal in (Reveal.WORDS, Reveal.TRACK):
        description = snapshot.describe(character, staff=False)
        allowed |= {"looks": description.looks}
        if character.reveal == Reveal.TRACK:
            allowed |= {"track": fragments.track(description.levels)}
    return row("other", f"seat-{character.seat}", **allowed).popitem()
