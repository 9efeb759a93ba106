"""One character's sheet, for her player or for staff."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from django.urls import reverse

from larp.history.her_story import stories
from larp.live import declarations, dock, duels, fragments, power_buttons, sheet_scars, turns
from larp.live.countdowns import Timer
from larp.live.declarations import Hers
from larp.live.fragments import Parts, Row, Rows, Sections, Tap, command, row
from larp.live.questions import approvals, own_answers, own_requests, questions
from larp.live.snapshot import Snapshot
from larp.models import Character, Chronicle, PlayerEntries, Reveal, Step
from larp.play.commands import attackers, powers
from rules.core.display import Description

EDITS: dict[str, str] = {
    Step.Edit.VOIDED: "Undone",
    Step.Edit.AMENDED: "Corrected",
    Step.Edit.ADDED: "Entered afterwards",
    Step.Edit.INSERTED: "Entered afterwards",
    Step.Edit.RESTORED: "Restored",
}
# The forms of a player's page, each of which sends the envelope.
FORMS = "tap", "plan", "act"


class Sheet(NamedTuple):
    character_id: int
    staff: bool

    def parts(self, snapshot: Snapshot) -> Parts:
        character = snapshot.characters[self.character_id]
        when, (shared, now) = snapshot.around(character.scene_id, _others)
        stamp = character.revision, when, snapshot.asked_by.get(self.character_id)
        own = snapshot.remember(self, stamp, self._own, snapshot)
        # Every pass changes how long she has to wait, and nothing else of hers.
        place = turns.hers(now, character)
        declared = None if self.staff else declarations.hers(snapshot, character)
        draw = partial(self._with_dock, snapshot, own, place, declared)
        return snapshot.remember((self, "turn"), (stamp, place, declared), draw), shared

    def _with_dock(
        self, snapshot: Snapshot, own: Sections, place: turns.Place, declared: Hers | None
    ) -> Sections:
        """`declared` is None for staff, whose sheet only says whose turn it is."""
        character, chronicle = snapshot.characters[self.character_id], snapshot.chronicle
        passes = not self.staff and chronicle.player_entries != PlayerEntries.OFF
        waits = place.waits if passes else ()
        turn = row(
            "sheet_turn",
            "turn-now",
            when=self._when(snapshot, character),
            up=place.up,
            before=place.before,
            passes=passes,
            waits=bool(waits),
            card=bool(place.up and declared and dock.opens_card(snapshot, character, declared)),
            asks=bool(declared and not declared.now and dock.can_challenge(snapshot, character)),
            in_order=bool(character.turn),
        )
        whole = own | {"turn": own["turn"] | turn}
        if declared is None:
            return whole
        if chronicle.system.turns:
            # Another id when the names move, so that they ignore taps for a moment.
            id = f"waits-{len(waits)}"
            whole["waits"] = row("sheet_waits", id, up=place.up, waits=waits) if waits else {}
        stamp = character.revision, bool(character.turn), declared
        return whole | snapshot.remember(
            (self, "dock"), stamp, dock.sections, snapshot, character, declared
        )

    def _when(self, snapshot: Snapshot, character: Character) -> str:
        """The round and the phase, where they count."""
        if (scene := snapshot.scenes.get(character.scene_id or 0)) is None:
            return ""
        system, running = snapshot.chronicle.system, snapshot.clock(scene).zero
        counting = snapshot.describe(character, staff=self.staff).counts_rounds and not running
        round, phase = fragments.round_and_phase(scene.moment, system, counting)
        if system.time.played_live and not (round or running):
            return "Clock paused"
        return ", ".join(filter(None, [round, phase]))

    def _own(self, snapshot: Snapshot) -> Sections:
        character = snapshot.characters[self.character_id]
        chronicle, scene = snapshot.chronicle, snapshot.scenes.get(character.scene_id or 0)
        enters = chronicle.player_entries != PlayerEntries.OFF and not character.retired
        acts = self.staff or enters
        description = snapshot.describe(character, staff=self.staff)
        urgent, others, told = questions(snapshot, character, staff=self.staff, acts=acts)
        player = snapshot.players.get(character.player_id)
        member = str(player.uuid) if player and not self.staff else ""
        hers = [each for each in snapshot.requests if each.asker_id == character.pk]
        waiting = approvals(hers) if self.staff else own_requests(hers)
        others |= {} if self.staff else duels.to_defender(snapshot, character)
        notices = row("sheet_notices", "notices", answers=() if self.staff else own_answers(hers))
        notices |= sheet_scars.queries(snapshot, character, staff=self.staff)
        draw = self._memorial if description.dead and not character.minor else self._figures
        struck = Counter(attackers.struck(character, scene) if scene else ())
        where = description.nature, character.visiting, scene.name if scene else ""
        asked = urgent | others | told or sheet_scars.naming(snapshot, character, staff=self.staff)
        return {
            "turn": row("sheet_blows", "blows", on=tuple(struck.items()), hits=struck.total()),
            "who": row(
                "sheet_name",
                "name",
                name=character.name,
                member=member,
                seat=character.seat,
                forms=FORMS,
            ),
            "sheet": {
                **draw(snapshot, character, description, acts, notices),
                **row(
                    "sheet_place",
                    "place",
                    where=" · ".join(filter(None, where)),
                    scene="" if self.staff or not scene else str(scene.uuid),
                    moment=scene and scene.moment.timeless,
                    forms=FORMS,
                ),
            },
            "questions": asked | waiting,
            "controls": self._controls(snapshot, character, description, acts),
            **({} if self.staff else snapshot.remember("weapons", None, _weapons, chronicle)),
        }

    def _figures(
        self,
        snapshot: Snapshot,
        character: Character,
        description: Description,
        acts: bool,
        notices: Rows,
    ) -> Rows:
        figures = tuple(e.figure for e in snapshot.scar_effects(character) if e.traits_down)
        totals = tuple(pool for pool in description.pools if pool.working)
        pools = tuple(pool for pool in description.pools if not pool.working)
        return {
            **_standing(description, snapshot.timer(character), acts),
            **row("sheet_pools", "pools", pools=pools, acts=acts),
            **row("sheet_totals", "totals", totals=totals, scars=figures),
            **notices,
            **self._news(snapshot, character),
            **row(
                "sheet_notes",
                "notes",
                armor=description.armor,
                forecast=description.forecast,
                reminders=description.reminders,
            ),
            **sheet_scars.listed(snapshot, character, description.can_scar, staff=self.staff),
            **self._powers(character, description, acts),
            **_traits(description, acts),
            **_the_rest(character, description, acts),
        }

    def _memorial(
        self,
        snapshot: Snapshot,
        character: Character,
        description: Description,
        acts: bool,
        notices: Rows,
    ) -> Rows:
        chronicle, slot = snapshot.chronicle, ("story", character.pk)
        (story,) = snapshot.remember(slot, character.revision, stories, chronicle, [character])
        file = "" if self.staff else reverse("own_story_file", args=[chronicle.pk, character.uuid])
        memorial = row("memorial", "memorial", story=story, file=file)
        return notices | memorial | self._news(snapshot, character)

    def _controls(
        self, snapshot: Snapshot, character: Character, description: Description, acts: bool
    ) -> Rows:
        chronicle, taps = character.chronicle, tuple(map(fragments.tap, description.buttons))
        if self.staff:
            taps = fragments.standing_taps(chronicle.system, [character.state])
        taps = taps if acts and not description.dead else ()
        shown = {"acts": acts or description.dead, "more": self.staff or not description.dead}
        shown["challenges"] = not self.staff and dock.can_challenge(snapshot, character)
        storyteller = chronicle.words.storyteller
        return row("sheet_controls", "buttons", storyteller=storyteller, taps=taps, **shown)

    def _powers(self, character: Character, description: Description, acts: bool) -> Rows:
        chronicle = character.chronicle
        names = description.powers if acts and not description.dead else ()
        known = powers.known(chronicle, character.state, names)
        buttons = power_buttons.for_known(chronicle, known, description.running)
        word = chronicle.system.powers.word([character.state]) if chronicle.system.powers else ""
        return row("sheet_powers", "powers", word=word, buttons=buttons)

    def _news(self, snapshot: Snapshot, character: Character) -> Rows:
        """What last happened to her, and her player's last entry if that was something else."""
        steps, chronicle = snapshot.steps[character.pk], snapshot.chronicle
        last, own = steps.get(character.last_step_id or 0), steps.get(character.own_step_id or 0)
        asked = {each.undoes_id for each in snapshot.requests if each.waits}
        can_undo = not self.staff and chronicle.player_entries == PlayerEntries.AT_ONCE
        own = own if own and can_undo and own.source_id not in asked else None

        def told(step: Step | None) -> str:
            return chronicle.system.explain(step.notes, staff=self.staff, names={}) if step else ""

        lines = tuple(
            (
                EDITS.get(step.edit, ""),
                told(step) if step.void else told(snapshot.amended.get(step.pk)),
                "" if step.void else told(step),
                str(step.entry.uuid) if step == own else "",
            )
            for step in dict.fromkeys([last, own])
            if step and (told(step) or told(snapshot.amended.get(step.pk)))
        )
        return row("sheet_news", "news", lines=lines)


def _standing(description: Description, timer: Timer, acts: bool) -> Rows:
    shift = description.shift if acts and not description.dead else None
    return {
        **row("sheet_alarms", "alarms", banners=description.banners),
        **row(
            "sheet_standing",
            "standing",
            headline=description.headline,
            tone=description.tone,
            form=description.form,
            shift=shift and fragments.tap(shift),
            levels=description.levels,
            meaning=description.meaning,
            subject=",".join(description.subjects),
            # A tag with no text is a deadline, which the meaning gives in full.
            badges=timer.badges(tag for tag in description.tags if tag.text),
        ),
        **row("sheet_modifiers", "modifiers", badges=timer.badges(description.modifiers)),
    }


def _traits(description: Description, acts: bool) -> Rows:
    bids, retests = description.bids, description.retests
    group = next((each.group for each in retests if each.group), "")
    return row("sheet_traits", "traits", bids=bids, retests=retests, group=group, acts=acts)


def _the_rest(character: Character, description: Description, acts: bool) -> Rows:
    chronicle, state = character.chronicle, character.state
    details = chronicle.system.sheets.details(state, chronicle.house)
    if not acts:
        # She has no buttons to read them from.
        known = powers.known(chronicle, state, description.powers)
        details += tuple((name, powers.in_words(chronicle, item)) for name, item in known)
    attacks = _attacks(character) if details or chronicle.weapons_of(state) else ()
    return row("sheet_rest", "rest", details=details, attacks=attacks, acts=acts)


def _attacks(character: Character) -> tuple[Tap, ...]:
    """Each is taken in hand by its button."""
    chronicle, state = character.chronicle, character.state
    if (rules := chronicle.system.weapons) is None:
        return ()
    weapons, held, taps = chronicle.weapon_list, rules.in_hand(state), []
    for item in *rules.natural(state, chronicle.index(weapons)), *chronicle.weapons_of(state):
        name, figures, value = fragments.pick_of(weapons, item, weapons.in_full)
        wielding = command(rules.wield, preset=value) if figures else ""
        hint = "In hand · " * (name == held) + (figures or "not on the chronicle’s list")
        taps.append(Tap(name, wielding, hint=hint, listed_as=f"Take in hand ({name})"))
    return tuple(taps)


def _weapons(chronicle: Chronicle) -> Sections:
    picks, seldom = fragments.weapon_picks(chronicle)
    shown = {"picks": picks, "seldom": seldom}
    picked_first = bool(chronicle.system.controls.amounts)
    return {"weapons": row("sheet_weapons", "own-weapons", picked_first=picked_first, **shown)}


def _others(snapshot: Snapshot, scene_id: int | None) -> tuple[Sections, turns.Lineup | None]:
    seen = snapshot.draw_cast("seen", scene_id, None, partial(_seen, snapshot)) if scene_id else ()
    now = turns.lineup_of(snapshot, scene_id)
    return {"others": dict(filter(None, seen)), "order": turns.as_seen(now)}, now


def _seen(snapshot: Snapshot, character: Character) -> Row | None:
    """The one place that decides what a player sees of someone else. It adds, never removes."""
    if character.reveal == Reveal.HIDDEN:
        return None
    allowed: dict[str, str] = {"name": character.shown_name, "seat": str(character.seat)}
    if character.reveal in (Reveal.WORDS, Reveal.TRACK):
        description = snapshot.describe(character, staff=False)
        allowed |= {"looks": description.looks}
        if character.reveal == Reveal.TRACK:
            allowed |= {"track": fragments.bare_track(description.levels)}
    return row("other", f"seat-{character.seat}", **allowed).popitem()
