from functools import partial

import pytest

from larp.models import EntryKind
from larp.play.roster import character_edits
from larp.play.scenes import lifecycle
from tests.history.nights import downtime
from tests.sept import fingerprint, text


def test_downtime_is_previewed_applied_as_one_entry_and_undone(docks):
    docks.storyteller.does("hit", "Ash", amount=6, kind="non_lethal")
    docks.storyteller.does("hit", "Marta", preset="Dagger")
    docks.write(lifecycle.end_scene)
    assert "Healed in 18 days, with rest." in docks.player.sheet
    everyone, asked = ("Ash", "Brenna", "Marta"), {"seconds": "9 days", "{Ash}-rest": "on"}
    entries = docks.entries

    preview = downtime(docks, everyone, **asked)
    assert all(f"{verdict} (1)" in preview for verdict in ("Would die", "Heals", "No change"))
    assert docks.entries == entries

    downtime(docks, everyone, **asked, previewed=fingerprint(preview))
    assert (docks.find("Ash").state.hp, docks.entries) == (7, entries + 1)
    assert docks.find("Marta").describe().headline == "Death proposed"

    docks.storyteller.does("undo", entry=docks.chronicle.entries.latest("number").uuid)
    assert (docks.find("Ash").state.hp, docks.find("Marta").state.hp) == (4, 0)


def test_downtime_takes_a_form_and_refreshes_pools_and_skips_those_in_a_scene(sept):
    sept.storyteller.does("hit", "Ash", "Brenna", lethal=4)
    sept.storyteller.does("spend_rage", "Ash")
    sept.storyteller.does("remove", "Ash")
    asked = {"seconds": "1 day", "{Ash}-into": "crinos", "pools": "on"}

    preview = downtime(sept, ["Ash", "Brenna"], **asked)
    done = downtime(sept, ["Ash", "Brenna"], **asked, previewed=fingerprint(preview))

    assert "Skipped, being in a scene: Brenna." in done
    assert (sept.marks("Ash"), sept.find("Ash").state.rage, sept.marks("Brenna")) == ("", 4, "LLLL")


def test_a_stale_preview_is_shown_again(docks):
    docks.write(lifecycle.end_scene)
    preview = downtime(docks, ["Ash"], seconds="1 week")
    docks.storyteller.does("hit", "Ash", preset="Dagger", scene="")

    again = downtime(docks, ["Ash"], seconds="1 week", previewed=fingerprint(preview))

    assert "no longer what you saw" in again
    assert docks.find("Ash").state.hp == 9


@pytest.mark.parametrize(
    ("typed", "reason"), [("", "Say how long"), ("-2 days", "backwards"), ("1 day", "Tick at")]
)
def test_downtime_that_cannot_pass_says_why(docks, typed, reason):
    assert reason in downtime(docks, ["Ash"], seconds=typed)


def test_ending_the_night_lists_loose_ends_ends_the_scenes_and_gives_a_recap(sept):
    sept.create("The Landlord", npc=True)
    other = sept.start_scene("The cellar", "The Landlord")
    sept.storyteller.does("hit", "Ash", aggravated=8)
    sept.storyteller.answers("Ash", "Rage-Heal")
    sept.storyteller.does("hit", "Marta", lethal=9)

    listed = sept.storyteller.reads("end_night")
    assert "Marta</b> is dying" in listed
    assert "Battle Scars still to grade" in listed

    data = {"scene": [sept.scene.uuid, other.uuid], "key": "once"}
    for _ in range(2):
        recap = text(sept.storyteller.post(sept.url("end_night"), data, follow=True))

    assert not sept.chronicle.scenes.filter(ended_at=None).exists()
    assert sept.chronicle.entries.filter(kind=EntryKind.NIGHT).count() == 1
    assert "<b>The quarry</b>: Ash, Brenna, Marta" in recap
    assert "The Landlord" not in recap


def test_the_night_does_not_end_a_scene_that_she_has_not_seen(sept):
    sept.start_scene("The cellar")

    reply = text(sept.storyteller.post(sept.url("end_night"), {"scene": sept.scene.uuid}))

    assert "“The cellar” has just been started" in reply
    assert sept.chronicle.scenes.filter(ended_at=None).count() == 2


@pytest.mark.parametrize("game", ["sept", "table", "classic", "docks"])
def test_an_amended_downtime_is_headed_by_its_new_length(request, game):
    sept = request.getfixturevalue(game)
    sept.storyteller.does("remove", "Ash")
    asked = {"names": ["Ash", "Brenna"], "seconds": "14 days"}
    downtime(sept, **asked, previewed=fingerprint(downtime(sept, **asked)))
    entry = sept.chronicle.entries.latest("number")

    who = [sept.find("Ash").uuid]
    correction = sept.admin.corrects("change", entry=entry.uuid, who=who, seconds="1 day")
    for page in (sept.admin.reads("journal"), sept.admin.reads("past_downtime", entry.uuid)):
        assert "Downtime: 1 day. Skipped, being in a scene: Brenna." in page

    sept.admin.corrects("void", entry=correction.uuid)
    assert "Downtime: 14 days. Skipped" in sept.admin.reads("journal")


def test_a_downtime_amended_for_one_character_gives_both_lengths(docks):
    docks.storyteller.does("hit", "Ash", "Brenna", amount=6, kind="non_lethal")
    docks.write(lifecycle.end_scene)
    asked = {"names": ["Ash", "Brenna"], "seconds": "14 days", "{Ash}-rest": "on"}
    downtime(docks, **asked, previewed=fingerprint(downtime(docks, **asked)))
    entry, ash = docks.chronicle.entries.latest("number"), docks.find("Ash").uuid

    docks.admin.corrects("change", entry=entry.uuid, whose=ash, who=[ash], seconds="1 day")

    assert "Downtime: 14 days (1 day for Ash)." in docks.admin.reads("journal")
    assert "Downtime: 1 day." in docks.admin.reads("history", ash)

    docks.write(partial(character_edits.edit, uuid=ash, columns={"name": "Brenna"}, sheet={}))
    assert "Downtime: 14 days (1 day for Brenna)." in docks.admin.reads("journal")


def passes_a_month(sept, **changed):
    """Sends the page as it opens, but for what is changed."""
    form = sept.storyteller.get(sept.url("downtime")).context["form"]
    fields = [*form.shared_fields(), *form.usual_fields(), *(f for row in form.rows for f in row)]
    asked = {f.html_name: "on" if f.value() is True else f.value() for f in fields if f.value()}
    asked |= {"names": ["Ash", "Brenna", "Marta"], **changed}
    downtime(sept, **asked, previewed=fingerprint(downtime(sept, **asked)))
    return sept.chronicle.entries.latest("number")


@pytest.mark.parametrize("game", ["sept", "table", "classic"])
def test_left_as_it_opens_downtime_brings_a_shifter_back_whole_and_in_breed_form(request, game):
    sept = request.getfixturevalue(game)
    sept.edit_sheet("Ash", breed="lupus")
    if sept.find("Ash").state.form != "crinos":
        sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("set_track", "Ash", marks="AAAAA", reason="A fight")
    if game != "classic":
        sept.storyteller.does("spend_rage", "Ash")
    sept.write(lifecycle.end_scene)

    passes_a_month(sept)

    ash = sept.find("Ash").describe()
    assert (ash.form, ash.marked) == ("Lupus", 0)
    assert [pool for pool in ash.pools if pool.full and pool.left != pool.full] == []


def test_one_choice_sets_everyones_form_and_a_row_can_differ(sept):
    sept.write(lifecycle.end_scene)

    passes_a_month(sept, **{"all-form": "hispo", "{Brenna}-into": "glabro"})

    assert [sept.find(name).state.form for name in ("Ash", "Brenna")] == ["hispo", "glabro"]


def test_a_row_can_say_no_to_what_is_ticked_for_everyone(docks):
    docks.storyteller.does("hit", "Ash", "Brenna", amount=6, kind="non_lethal")
    docks.write(lifecycle.end_scene)

    passes_a_month(docks, **{"{Brenna}-rest": "off"})

    assert [docks.find(name).state.lost for name in ("Ash", "Brenna")] == [0, 6]


def test_fix_opens_on_what_a_downtime_says_and_not_on_the_defaults(sept):
    sept.write(lifecycle.end_scene)
    entry = passes_a_month(sept, **{"all-form": "same", "pools": ""})

    asked = {"entry": entry.uuid, "whose": sept.find("Ash").uuid, "open": 1}
    form = sept.admin.send("change", **asked).context["form"]

    assert (form["into"].value(), form["pools"].value()) == ("same", False)


@pytest.mark.parametrize(
    ("game", "felled_by", "values"),
    [
        ("sept", "stake", {}),
        ("sept", "hit", {"lethal": 9}),
        ("table", "hit", {"amount": 7, "damage": "lethal", "soaked": 0}),
    ],
)
def test_feeding_starts_ticked_unless_she_is_staked_or_in_torpor(request, game, felled_by, values):
    sept = request.getfixturevalue(game)
    for name in ("Ash", "Brenna"):
        sept.edit_sheet(name, kind="vampire", blood=1)
        sept.storyteller.does("spend_blood", name)
    sept.storyteller.does(felled_by, "Ash", **values)
    sept.write(lifecycle.end_scene)

    def spent():
        return [sept.find(name).state.blood_spent for name in ("Ash", "Brenna")]

    passes_a_month(sept)
    assert spent() == [1, 0]
    passes_a_month(sept, **{"{Ash}-fed": "on"})
    assert spent() == [0, 0]
