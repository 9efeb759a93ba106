"""A character goes to another chronicle on papers, and comes home with a return."""

import json
from datetime import timedelta
from functools import partial
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command

from larp.history import verify
from larp.models import Chronicle, Review, Role
from larp.play.admin import erasing
from larp.play.commands import applying
from larp.play.roster import character_edits
from rules.minds_eye.extra_levels import AddLevels
from rules.minds_eye.gifts import UseGift
from rules.tabletop import TABLETOP
from tests.history.nights import end_night, recap
from tests.play.scar_pages import judge
from tests.sept import Person, fingerprint, text, words
from tests.snapshots import remembered
from tests.travel import Host, altered, brings_in, issues, named, previews


@pytest.fixture(autouse=True)
def everything_verifies(db):
    yield
    assert list(verify.faults()) == []


@pytest.fixture
@remembered
def scarred(sept, host):
    """Ash's return, after a Rage-Heal away from home."""
    host.admits(issues(sept))
    named(host, host.rage_heal(chop="Lost"), "Blind eye", effect="No depth", glory=2)
    return host.sends_home()


def own_page(sept, scar):
    return sept.url("own_scar", scar.character.uuid, scar.uuid)


def test_a_guest_arrives_as_she_left_and_plays_under_the_hosts_rules(sept, host):
    named(sept, sept.rage_heal(), "Torn ear", description="Three ragged points.")
    sept.storyteller.does("wear_armor", "Ash", layer="clothing", rating=2)
    host.configure({"rage_heals": 0})
    papers = issues(sept)

    shown = previews(host, papers)
    assert "<b>The Storyteller</b> of <b>Iron Lake</b>" in shown
    assert "a claim, not proof" in shown
    assert not host.chronicle.characters.exists()

    guest, at_home = host.admits(papers), sept.find("Ash").state
    assert (guest.guest, guest.home, guest.here) == (True, "Iron Lake", True)
    assert (guest.state.sheet, guest.state.marks) == (at_home.sheet, at_home.marks)
    assert (guest.state.rage, guest.state.traits_spent, guest.state.armor) == (3, ("Robust",), ())
    for page in (Person(host, character="Ash").sheet, host.admin.reads("print_sheet", guest.uuid)):
        assert "Torn ear" in page
    assert not host.chronicle.scars.exists()
    host.storyteller.does("hit", "Ash", aggravated=8 - len(at_home.marks))
    assert "is down, and cannot Rage-Heal" in host.storyteller.board


def test_a_return_is_one_entry_and_its_scar_goes_to_review_with_its_story(sept, host, scarred):
    entries, away = sept.chronicle.entries.count(), host.find("Ash")
    assert "1 new scar, to review." in previews(sept, scarred)
    assert sept.marks("Ash") == ""

    entry = brings_in(sept, scarred)
    ash, scar = sept.find("Ash").state, sept.chronicle.scars.get()
    assert sept.chronicle.entries.count() == entries + 1
    assert (ash.marks, ash.rage, ash.traits_spent) == (away.state.marks, 3, ("Robust",))
    assert (scar.name, scar.grade, scar.effect, scar.glory) == ("Blind eye", "major", "No depth", 2)
    assert (scar.gained_in, scar.review, scar.scene) == ("Stone Owl", Review.PENDING, None)
    for page in (sept.admin.reads("scar", scar.uuid), sept.player.get(own_page(sept, scar)).text):
        assert "In “The bridge”." in page
        assert "Round 1: Rock-paper-scissors lost: a major Battle Scar." in page
    assert "Away, in Stone Owl" in sept.admin.reads("scar_log", q="owl")
    assert away.retired

    sept.admin.corrects("void", entry=entry.uuid)
    assert (sept.marks("Ash"), sept.find("Ash").state.rage) == ("", 4)
    assert not sept.chronicle.scars.standing().exists()
    brings_in(sept, scarred)
    assert sept.chronicle.scars.standing().get() == scar
    assert "⚑" not in sept.admin.reads("scar_log")


def test_a_name_that_the_host_gives_later_comes_home(sept, host, scarred):
    brings_in(sept, scarred)
    named(host, host.chronicle.scars.get(), "White eye")
    corrected = host.sends_home()
    assert "White eye (Rage-Heal): has a new history" in previews(sept, corrected)
    named(sept, sept.chronicle.scars.get(), "Milk eye")
    correction = brings_in(sept, corrected)
    assert sept.chronicle.scars.get().name == "White eye"
    sept.admin.corrects("void", entry=correction.uuid)
    assert sept.chronicle.scars.get().name == "Milk eye"


def test_a_corrected_track_that_does_not_fit_still_lets_the_rest_home(sept, host, scarred):
    brings_in(sept, scarred)
    host.edit_sheet("Ash", rage=9)
    for _ in range(5):
        host.admin.does("spend_rage", "Ash", scene="")
    named(host, host.chronicle.scars.get(), "White eye")
    corrected = host.sends_home()
    assert "Rage spent must be from 0 to 4" in previews(sept, corrected)
    brings_in(sept, corrected, keep_track="1")
    assert (sept.find("Ash").state.rage, sept.chronicle.scars.get().name) == (3, "White eye")
    assert "brought in already" in previews(sept, corrected)


def test_a_return_that_stands_twice_is_corrected_in_both(sept, host, scarred):
    undone = sept.admin.corrects("void", entry=brings_in(sept, scarred).uuid)
    brings_in(sept, scarred)
    sept.admin.corrects("void", entry=undone.uuid)
    judge(host.admin, host.chronicle.scars.get(), "void", "Never happened")
    brings_in(sept, host.sends_home())
    assert not sept.chronicle.scars.standing().exists()


def test_an_admission_stands_once_she_has_played(sept, host, scarred):
    brings_in(sept, scarred)
    host.admits(issues(sept))
    admission = host.chronicle.stays.latest("id").entry
    host.admin.does("hit", "Ash", bashing=1)
    assert "has played here since" in text(host.admin.send("void", entry=admission.uuid))


def test_a_death_that_her_home_rejects_is_overruled_when_she_comes_again(sept, host):
    host.admits(issues(sept))
    host.admin.does("kill", "Ash", reason="Fate")
    host.admin.does("confirm_death", "Ash", sure="on")
    host.admin.answers("Ash", "No last act")
    brings_in(sept, host.sends_home())
    sept.admin.answers("Ash", "Survives")
    assert not host.admits(issues(sept)).state.dead
    assert host.chronicle.scars.get().revived


def dies_away(sept, host):
    host.admits(issues(sept))
    host.admin.does("kill", "Ash", reason="Fate")
    host.admin.does("confirm_death", "Ash", sure="on")
    host.admin.does("last_act", "Ash", act="Slams the gate")
    return host.sends_home()


def test_her_last_act_comes_home_for_her_memorial_and_for_that_death_alone(sept, host):
    brings_in(sept, dies_away(sept, host))
    assert "Slams the gate" not in sept.player.sheet
    sept.admin.does("confirm_death", "Ash", sure="on")
    assert "The last act Slams the gate" in words(sept.player.sheet)
    sept.admin.does("revive", "Ash", reason="A miracle")
    sept.admin.does("kill", "Ash", reason="Fate")
    sept.admin.does("confirm_death", "Ash", sure="on")
    assert "Slams the gate" not in sept.player.sheet


def test_a_return_from_before_last_acts_travelled_still_opens(sept, host):
    brings_in(sept, altered(dies_away(sept, host), death={"how": "Ruled dead", "story": []}))
    sept.admin.does("confirm_death", "Ash", sure="on")
    assert "Fell on" in sept.player.sheet
    assert "The last act" not in sept.player.sheet


def test_a_scars_time_is_kept_whatever_its_offset_and_refused_outside_the_years(sept, scarred):
    def dated(when):
        return altered(scarred, scars=[json.loads(scarred)["scars"][0] | {"gained_at": when}])

    assert "is not a date of play" in previews(sept, dated("1899-01-01T00:00:00+01:00"))
    brings_in(sept, dated("2026-03-01T17:00:00+16:00"))
    assert sept.chronicle.scars.get().gained_at.isoformat() == "2026-03-01T01:00:00+00:00"


def test_the_same_file_twice_changes_nothing(sept, host):
    papers = issues(sept)
    host.admits(papers)
    assert "already been admitted on those papers" in previews(host, papers)
    returned = host.sends_home()
    brings_in(sept, returned)
    entries = sept.entries
    assert "has been brought in already" in previews(sept, returned)
    assert "on those papers, and been sent home" in previews(host, papers)
    assert "Nothing has changed since Ash was sent home" in host.tries_to_send_home()
    assert sept.entries == entries


def test_a_double_press_applies_once(sept, scarred):
    press = {"previewed": fingerprint(previews(sept, scarred)), "key": "once"}
    pages = [previews(sept, scarred, **press) for _ in range(2)]
    assert ["The return is in" in page for page in pages] == [True, True]
    assert sept.chronicle.entries.filter(steps__command__verb="come_home").count() == 1


def test_so_does_one_that_issues_admits_or_sends_home(sept, host):
    def twice(game, address, **data):
        before = game.chronicle.entries.count()
        replies = [
            game.admin.post(address, {"key": address[-9:-1] + "k", **data}) for _ in range(2)
        ]
        assert replies[0]["Location"] == replies[1]["Location"]
        return game.chronicle.entries.count() - before

    assert twice(sept, sept.url("visitors"), character=sept.find("Ash").uuid) == 1
    code = sept.chronicle.papers.get().code
    seen = fingerprint(text(host.admin.post(host.url("visitors"), {"code": code})))
    assert twice(host, host.url("visitors"), code=code, previewed=seen) == 1
    assert twice(host, host.url("send_home", host.find("Ash").uuid)) == 1


def test_a_corrected_return_updates_the_first_and_keeps_what_came_after(sept, host, scarred):
    brings_in(sept, scarred)
    scar, marks = sept.chronicle.scars.get(), sept.marks("Ash")
    named(sept, scar, "Milk eye")
    judge(sept.admin, scar, "approve")
    sept.storyteller.does("hit", "Ash", lethal=1)

    stay, theirs = host.chronicle.stays.get(), host.chronicle.scars.get()
    assert "has changed since" not in host.admin.reads("stay", stay.uuid)
    host.admin.corrects("change", entry=theirs.last_entry.uuid, who=stay.character.uuid, chop="won")
    assert "Download the return" not in host.admin.reads("stay", stay.uuid)
    assert "Ash is owed a corrected return" in host.admin.reads("chronicle")
    corrected = host.sends_home()
    assert "is owed a corrected return" not in host.admin.reads("chronicle")
    assert "now superficial, and back to review" in previews(sept, corrected)
    correction = brings_in(sept, corrected)

    scar = sept.chronicle.scars.get()
    assert (scar.grade, scar.name, scar.review) == ("superficial", "Milk eye", Review.PENDING)
    assert sept.marks("Ash") == marks + "L"
    assert "A later version of that return" in previews(sept, scarred)

    sept.admin.corrects("void", entry=correction.uuid)
    scar.refresh_from_db()
    assert (scar.grade, scar.review, scar.claim.story[-1][-20:]) == (
        "major", Review.APPROVED, "a major Battle Scar.",
    )  # fmt: skip


def test_a_scar_that_the_host_voids_goes_at_home_too(sept, host, scarred):
    brings_in(sept, scarred)
    judge(host.admin, host.chronicle.scars.get(), "void", "Never happened")
    brings_in(sept, host.sends_home())
    assert sept.chronicle.scars.get().vanished


@pytest.mark.parametrize(("keep_track", "marks", "rage"), [("", "AA", 4), ("1", "L", 3)])
def test_whoever_has_changed_at_home_has_her_track_chosen(sept, host, keep_track, marks, rage):
    host.admits(issues(sept))
    host.storyteller.does("hit", "Ash", aggravated=2)
    returned = host.sends_home()
    seen = previews(sept, returned)
    assert "keep the track here" not in seen

    sept.storyteller.does("hit", "Ash", lethal=1)
    sept.storyteller.does("spend_rage", "Ash")
    again = previews(sept, returned, previewed=fingerprint(seen))
    assert "no longer what you saw" in again
    assert "Which wounds and pools do you want to keep?" in again
    brings_in(sept, returned, keep_track=keep_track)
    assert (sept.marks("Ash"), sept.find("Ash").state.rage) == (marks, rage)


def test_a_track_that_does_not_fit_the_sheet_still_lets_her_scars_home(sept, scarred):
    sept.edit_sheet("Ash", track=["Healthy"])
    shown = previews(sept, scarred)
    assert "on a track of 1 boxes" in shown
    assert "does not fit" in previews(sept, scarred, previewed=fingerprint(shown))
    brings_in(sept, scarred, keep_track="1")
    assert (sept.marks("Ash"), sept.chronicle.scars.count()) == ("", 1)


@pytest.mark.parametrize("game", ["sept", "table", "classic", "docks"])
def test_a_death_arrives_as_proposed_in_every_system(request, game):
    home = request.getfixturevalue(game)
    host = Host(home.chronicle.system)
    host.admits(issues(home))
    host.storyteller.does("kill", "Ash", reason="A secret reason")
    assert "has something open" in host.tries_to_send_home()
    assert host.find("Ash").scene == host.scene
    host.storyteller.does("confirm_death", "Ash", sure="on")
    if game == "sept":
        host.storyteller.answers("Ash", "No last act")

    brings_in(home, host.sends_home())
    assert not home.find("Ash").describe().dead
    assert "is reported dead by another chronicle" in home.storyteller.reads("chronicle")
    assert "Speak to a" in home.player.sheet
    assert "reported dead" not in home.player.sheet.lower()
    home.storyteller.does("confirm_death", "Ash", sure="on")
    assert home.chronicle.scars.get().cause_label == "Died away from home"


def test_a_scar_that_is_still_to_fall_due_holds_her_until_it_is_chopped_for(sept, host):
    host.admits(issues(sept))
    host.storyteller.does("hit", "Ash", aggravated=8)
    host.storyteller.answers("Ash", "Don’t heal")
    page = host.tries_to_send_home()
    assert "gains a Battle Scar (Left Incapacitated)" in page
    assert (host.find("Ash").scene, host.find("Ash").retired) == (None, False)
    host.storyteller.answers("Ash", "Won")
    name = {f"name_{host.chronicle.scars.get().uuid}": "Bent rib"}
    slip = host.admin.post(host.url("send_home", host.find("Ash").uuid), name, follow=True)
    assert "<b>Bent rib</b> <small>Superficial" in text(slip)


def falls_and_is_scarred(sept, host):
    assert "Rage-Heals left" in host.tries_to_send_home()
    host.storyteller.answers("Ash", "Don’t heal")
    assert "gains a Battle Scar (Left Incapacitated)" in host.tries_to_send_home()
    host.storyteller.answers("Ash", "Won")
    brings_in(sept, host.sends_home())
    return [[scar.grade for scar in game.find("Ash").scars.all()] for game in (host, sept)]


def test_a_guest_who_falls_after_her_scene_has_ended_takes_a_scar_home(sept, host):
    host.admits(issues(sept))
    host.storyteller.does("hit", "Ash", aggravated=8)
    host.storyteller.does("end_scene")
    assert falls_and_is_scarred(sept, host) == [["superficial"]] * 2


def test_so_does_one_who_is_felled_in_no_scene(sept, host):
    brings_in(host, issues(sept))
    host.storyteller.does("hit", "Ash", aggravated=8, scene="")
    host.storyteller.does("end_scene")
    assert falls_and_is_scarred(sept, host) == [["superficial"]] * 2


@pytest.mark.parametrize("lasts", ["scene", "night", "ended", None])
def test_so_does_one_who_is_felled_as_her_gift_stays_behind(sept, host, lasts):
    guest = host.admits(issues(sept))
    gift = UseGift("Luna’s Armor", lasts=lasts, healthy=2) if lasts else AddLevels("Fetish", 2)
    host.write(lambda draft: applying.apply(draft, draft.characters([guest.uuid]), gift))
    host.storyteller.does("hit", "Ash", aggravated=8)
    assert falls_and_is_scarred(sept, host) == [["superficial"]] * 2


def test_sending_home_shows_that_first_and_can_drop_the_marks_that_the_gift_held(sept, host):
    guest = host.admits(issues(sept))
    host.storyteller.does("power", "Ash", power="Luna’s Armor", x=1, result="won")
    host.storyteller.does("hit", "Ash", aggravated=8)
    page = host.storyteller.reads("send_home", guest.uuid)
    assert "Luna’s Armor ends. Incapacitated." in page
    assert f'name="drop_marks" value="{guest.uuid}"' in page
    host.storyteller.post(host.url("send_home", guest.uuid), {"drop_marks": guest.uuid})
    assert (host.find("Ash").retired, host.marks("Ash")) == (True, "A" * 6)


def test_a_players_entry_that_waits_holds_her_too(sept, host):
    host.configure(player_entries="wait")
    host.admits(issues(sept))
    Person(host, character="Ash").does("hit", preset="Gun")
    assert "Approve" in host.tries_to_send_home()
    host.storyteller.does("approve", request=host.chronicle.waiting.get().uuid)
    assert json.loads(host.sends_home())["wounds"]["marks"] == "LL"


def test_a_second_visit_keeps_her_history_and_shows_each_scar_once(sept, host, scarred):
    brings_in(sept, scarred)
    card = host.find("Ash").card.code
    sept.storyteller.does("set_track", "Ash", marks="", reason="A month of rest")
    sept.edit_sheet("Ash", rage=6)
    guest = host.admits(issues(sept))
    assert (host.chronicle.characters.count(), guest.card.code) == (1, card)
    assert (guest.state.marks, guest.state.rage) == ("", 5)
    assert Person(host, character="Ash").sheet.count("Blind eye") == 1

    host.rage_heal(chop="Won")
    brings_in(sept, host.sends_home())
    assert list(sept.chronicle.scars.values_list("grade", flat=True).order_by("id")) == [
        "major", "superficial",
    ]  # fmt: skip


@pytest.mark.parametrize("before", [0, 1])
def test_an_admission_is_undone_and_can_be_made_again(sept, host, before):
    if before:
        host.admits(issues(sept))
        host.sends_home()
    papers = issues(sept)
    host.admin.corrects("void", entry=brings_in(host, papers).uuid)
    assert host.find("Ash").retired
    assert not host.admits(papers).retired
    brings_in(sept, host.sends_home())


def test_one_installation_needs_no_download(sept, host):
    issues(sept)
    visitors, code = host.url("visitors"), sept.chronicle.papers.get().printed_code
    assert "Iron Lake" not in host.admin.reads("visitors")
    assert "No papers here have that code" in text(host.admin.post(visitors, {"code": "2345"}))
    seen = fingerprint(text(host.admin.post(visitors, {"code": code.lower()})))
    host.admin.post(visitors, {"code": code, "previewed": seen})

    host.chronicle.members.create(user=sept.member.user, name="Both", role=Role.STORYTELLER)
    issues(sept, "Brenna")
    offered = text(sept.admin.get(visitors))
    assert "<b>Brenna</b> has papers" in offered
    assert "<b>Ash</b> has papers" not in offered

    returned = host.sends_home()
    assert "Ash is back from Stone Owl" in sept.admin.reads("chronicle")
    assert returned.decode() in sept.admin.reads("visitors")
    brings_in(sept, returned)
    assert "is back from" not in sept.admin.reads("chronicle")


def test_a_walk_in_guest_gets_a_slip_and_no_file(sept):
    sept.storyteller.does("walk_in", name="Zed", kind="metis", guest="on")
    sept.rage_heal("Zed")
    slip = text(sept.admin.post(sept.url("send_home", sept.find("Zed").uuid), follow=True))
    assert "Minor · Rage-Heal" in slip
    assert "so there is no file" in slip
    assert sept.admin.get(sept.url("return_file", sept.find("Zed").stay)).status_code == 404
    assert "Zed (guest)" in recap(sept, end_night(sept))


def test_what_she_gained_away_is_not_in_the_recap_at_home(sept, scarred):
    brings_in(sept, scarred)
    assert "Blind eye" not in recap(sept, end_night(sept))


def test_papers_hold_the_time_that_has_run(wall, sept):
    sept.storyteller.does("end_fight")
    sept.storyteller.does("pass_time", seconds="1 minute")
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("hit", "Ash", lethal=2)
    wall.now += timedelta(minutes=1)
    assert json.loads(issues(sept))["wounds"]["marks"] == ""


DAMAGE = {
    "cut short": (lambda file: file[:200], "or it is damaged"),
    "something else": (lambda file: b'{"format": "scarbook-foes"}', "not papers or a return"),
    "too large": (lambda file: file + b" " * 10 * 2**20, "over the limit of 10 MB"),
    "too deep": (lambda file: b'{"x":' + b"[" * 100_000, "or it is damaged"),
    "newer": (partial(altered, version=2), "from a newer Scarbook"),
    "another system": (partial(altered, system=TABLETOP.key), "is for Werewolf 20th Anniversary"),
    "a strange pool": (partial(altered, wounds={"luck": 1}), "no field called 'luck'"),
    "a huge pool": (partial(altered, wounds={"rage_spent": 10**9}), "Rage spent cannot be"),
    "an empty pool": (partial(altered, wounds={"rage_spent": None}), "“rage_spent” is empty"),
    "no time": (partial(altered, source={"chronicle": "X"}), "missing required field `at`"),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_bad_file_is_refused_with_the_reason(sept, host, scarred, fault):
    damage, reason = DAMAGE[fault]
    papers = issues(sept, "Brenna")
    entries = sept.entries
    assert reason in previews(host, damage(papers))
    assert reason in previews(sept, damage(scarred))
    assert sept.entries == entries


def test_a_file_for_someone_else_is_refused(sept, host, scarred):
    def of(name, id):
        return altered(scarred, character={"id": str(id), "name": name})

    assert "is for Zed, of another chronicle" in previews(sept, of("Zed", uuid4()))
    assert "its papers were Ash’s" in previews(sept, of("Brenna", sept.find("Brenna").uuid))
    assert "answers no papers" in previews(sept, altered(scarred, papers=str(uuid4())))
    assert "is for Ash, of another chronicle" in previews(host, scarred)
    assert "were issued here" in previews(sept, issues(sept))
    assert "“X” is not a mark" in previews(host, altered(issues(sept), wounds={"marks": "X"}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(sept, scarred, encoding):
    saved = scarred.decode().replace("\n", "\r\n").encode(encoding)
    assert fingerprint(previews(sept, saved)) == fingerprint(previews(sept, scarred))


def test_only_our_own_living_characters_get_papers(sept):
    sept.storyteller.does("kill", "Ash", reason="Fate")
    page = sept.admin.post(sept.url("visitors"), {"character": sept.find("Ash").uuid})
    assert "Ash cannot travel: death proposed." in text(page)
    sept.write(
        partial(
            character_edits.edit, uuid=sept.find("Marta").uuid, columns={"guest": True}, sheet={}
        )
    )
    sept.admin.post(sept.url("visitors"), {"character": sept.find("Marta").uuid})
    assert not sept.chronicle.papers.exists()


def test_visits_survive_an_export_and_an_anonymising_and_a_deleting(sept, host, scarred, tmp_path):
    brings_in(sept, scarred)
    for game in (sept, host):
        for member in game.chronicle.members.exclude(role=Role.ADMIN):
            game.write(partial(erasing.anonymise, uuid=member.uuid))
        first, second = (tmp_path / f"{game.chronicle.pk}{each}.json" for each in "ab")
        call_command("export_chronicle", first, chronicle=game.chronicle.name, stdout=StringIO())
        call_command("import_chronicle", first, name="Copy", stdout=StringIO())
        call_command("export_chronicle", second, chronicle="Copy", stdout=StringIO())
        one, two = (json.loads(each.read_bytes()) for each in (first, second))
        assert one["papers"] or one["stays"]
        assert [one[key] for key in ("papers", "stays", "scars")] == [
            two[key] for key in ("papers", "stays", "scars")
        ]
        assert "Ash’s player" not in first.read_text("utf-8")
        assert "The Storyteller" not in first.read_text("utf-8")
        erasing.delete_chronicle(Chronicle.objects.get(name="Copy").pk)
