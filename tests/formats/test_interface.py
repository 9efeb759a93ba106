"""What docs/interface.md promises, used as its reader would. `test_names` has the signatures."""

import csv
import json
import shlex
from io import StringIO
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.management import call_command, get_commands, load_command_class

from benchmarks.server import environment
from rules import SYSTEMS, Refusal, classic, hit_points, minds_eye, tabletop
from tests.formats import released
from tests.programs import scarbook

COMMAND_LINES = (
    "serve --port 0 --host 127.0.0.1 --workers 2 --demo",
    "shortcut --port 0 --host 127.0.0.1",
    "import_characters f --chronicle c --dry-run --json --skip-errors --dates day-first",
    "import_characters f --dates month-first",
    "export_roster f --chronicle c --overwrite --template roster",
    "export_roster f --template scar",
    "update_grapevine in out --chronicle c --dry-run --overwrite",
    "export_chronicle f --chronicle c --overwrite",
    "import_chronicle f --name n --admin a --dry-run",
    "backup f --overwrite",
    "restore f --overwrite --despite-faults",
    "verify",
)
LINEAGE = "name,player,pack,tribe,auspice,npc"
ROSTER_COLUMNS = {
    "minds_eye": f"{LINEAGE},kind,breed,breed_name,human_biology,regenerates,rage,willpower,"
    "physical_traits,track,extra_healthy,rank,social_traits,mental_traits,abilities,"
    "negative_traits,merits,flaws,weapons,armor,track_is_whole",
    "tabletop": f"{LINEAGE},kind,breed,stamina,primal_urge,rage,gnosis,willpower,blood,soaks,"
    "armor,extra_levels",
    "classic": f"{LINEAGE},kind,breed,stamina",
    "hit_points": "name,player,pack,npc,max_hp,level,type,grapple_points",
}
SCAR_COLUMNS = "character,scar,grade,date,description,effect,glory,healed"


def parsed(line):
    name, *arguments = shlex.split(line)
    parser = load_command_class(get_commands()[name], name).create_parser("scarbook", name)
    return parser.parse_args(arguments)


def printed(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out, stderr=StringIO())
    return out.getvalue()


def test_the_commands_take_their_flags():
    for line in COMMAND_LINES:
        assert parsed(line), line


def test_the_json_keys(db, tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text(
        "name,player,pack,tribe,auspice,breed,rage,willpower,track\n"
        'Ash,Sam,Strays,Fianna,Ahroun,Metis,4,3,"Healthy 2, Incapacitated, Mortally Wounded"'
    )
    (row,) = json.loads(printed("import_characters", file, "--dry-run", "--json"))
    expected = {
        "name": "Ash",
        "type": "shifter",
        "breed": "Metis",
        "rage": 4,
        "willpower": 3,
        "player": "Sam",
        "pack": "Strays",
        "tribe": "Fianna",
        "auspice": "Ahroun",
        "track": ["Healthy", "Healthy", "Incapacitated", "Mortally Wounded"],
        "social": 0,
        "mental": 0,
        "abilities": {},
        "merits": [],
        "weapons": [],
        "unlisted_gifts": [],
        "status": "new",
        "changes": [],
        "notes": [],
        "left_out": "",
    }
    assert list(released.losses(expected, row)) == []


@pytest.mark.parametrize("key", released.SYSTEM_KEYS)
def test_the_spreadsheet_columns_are_written_and_read(db, tmp_path, key):
    printed("import_chronicle", released.FIRST.unpack(f"{key}.json", tmp_path / "chronicle.json"))
    for template, columns in ("roster", ROSTER_COLUMNS[key]), ("scar", SCAR_COLUMNS):
        file = tmp_path / f"{template}.csv"
        printed("export_roster", file, "--template", template)
        written = next(csv.reader(file.read_text("utf-8-sig").splitlines()))
        assert set(columns.split(",")) <= set(written)

        file.write_text(f"{columns},shoe size\nAsh")
        report = printed("import_characters", file, "--dry-run", "--chronicle", key)
        (unknown,) = (line for line in report.splitlines() if "shoe size" in line)
        assert [column for column in columns.split(",") if column in unknown] == []


def test_the_settings(tmp_path, monkeypatch):
    variables = {
        "DATABASE_URL": "postgres://someone@127.0.0.1/named-by-the-url",
        "SCARBOOK_SECRET_KEY": "a-key-of-my-own",
        "SCARBOOK_ALLOWED_HOSTS": "one.example,two.example",
        "SCARBOOK_HTTPS": "1",
    }
    settings = scarbook(environment(tmp_path, **variables), "diffsettings").stdout
    assert "'NAME': 'named-by-the-url'" in settings
    assert "SECRET_KEY = 'a-key-of-my-own'" in settings
    assert "ALLOWED_HOSTS = ['one.example', 'two.example']" in settings
    assert "SECURE_SSL_REDIRECT = True" in settings
    assert tmp_path.name in settings
    monkeypatch.setenv("SCARBOOK_HOST", "127.0.0.2")
    assert parsed("serve").host == "127.0.0.2"


def test_the_printed_lines_and_the_addresses(serve):
    server = serve("--demo", FORWARDED_ALLOW_IPS="127.0.0.2")
    links = [urlsplit(server.printed(label)).path for label in ("Set up", "Storyteller", "Player")]
    assert all(links)
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        for address in ("/", "/healthz", "/check-in/", "/service-worker.js", *links):
            assert browser.get(address).status_code == 200, address
        # This is not the proxy's address. If its claim were believed, a Referer would be needed.
        headers = {"X-Forwarded-Proto": "https", "X-CSRFToken": browser.cookies["csrftoken"]}
        assert browser.post(links[-1], headers=headers).status_code == 200


def test_a_minds_eye_character_from_python():
    system, house = minds_eye.MINDS_EYE, minds_eye.House()
    sheet = {"kind": "shifter", "breed": "lupus", "rage": 4, "willpower": 3}
    state = system.new_state(sheet | {"physical_traits": ["Robust"]})
    state = system.apply(state, minds_eye.Hit(lethal=8), house).state
    outcome = system.apply(state, minds_eye.RageHeal(), house)
    state = outcome.state
    assert (state.marks, state.form, state.rage, state.willpower) == ("LL", "lupus", 3, 3)
    assert (len(state.boxes), state.unconscious, state.dead) == (9, False, False)
    assert [(scar.cause, scar.grade) for scar in outcome.scars] == [("rage_heal", "")]
    assert "Rage-Heal" in system.explain(outcome.notes, staff=True, names={})
    described = system.describe(state, house, staff=True)
    assert (described.headline, described.penalty) == ("Healthy", "")
    with pytest.raises(Refusal) as refused:
        system.apply(state, minds_eye.Deathblow(), house)
    assert refused.value.can_overrule
    assert "Mortally Wounded" in refused.value.reason


@pytest.mark.parametrize(
    ("usual", "given"),
    [
        ({}, {"kind": "human"}),
        ({}, {"kind": "other"}),
        ({"breed": "homid"}, {"breed": "metis"}),
        ({"breed": "homid"}, {"breed": "lupus"}),
        ({}, {"track": ["Healthy", "Incapacitated", "Mortally Wounded"]}),
        ({}, {"extra_healthy": 1}),
        ({}, {"physical_traits": ["Robust"]}),
        ({}, {"gnosis": 3}),
        ({}, {"trait_count": 7}),
        ({}, {"known_gifts": ["Razor Claws"]}),
        ({"kind": "human"}, {"kind": "ghoul"}),
        ({}, {"rank": "Adren"}),
        ({}, {"social_traits": 5}),
        ({}, {"social_traits": ["Dignified"]}),
        ({}, {"mental_traits": 5}),
        ({}, {"mental_traits": ["Alert"]}),
        ({}, {"abilities": ["Brawl", "Brawl"]}),
        ({}, {"negative_traits": ["Clumsy"]}),
        ({}, {"merits": ["Luck"]}),
        ({}, {"flaws": ["Mute"]}),
        ({}, {"weapons": ["Klaive", "Spear (+2, 2 lethal, Melee)"]}),
        ({}, {"armor": ["Leather", "Bone plate (2)"]}),
        ({}, {"track_is_whole": True}),
        ({"kind": "other"}, {"human_biology": True}),
        ({"kind": "other"}, {"regenerates": True}),
    ],
)
def test_new_state_heeds_each_of_its_keys(usual, given):
    new_state = minds_eye.MINDS_EYE.new_state
    assert new_state(usual | given) != new_state(usual)


def test_a_hit_point_character_from_python():
    system = hit_points.HIT_POINTS
    whole = system.new_state({})
    state = system.apply(whole, hit_points.Hit(amount=1), system.house_type()).state
    assert (state.hp, state.unconscious, state.dead) == (whole.hp - 1, False, False)


@pytest.mark.parametrize(
    ("system", "hit"), [(tabletop.TABLETOP, tabletop.Hit), (classic.CLASSIC, classic.Hit)]
)
def test_a_tabletop_character_from_python(system, hit):
    assert SYSTEMS[system.key] is system
    blow = hit(amount=3, damage="aggravated", soaked=1)
    state = system.apply(system.new_state({"breed": "metis"}), blow, system.house_type()).state
    assert (state.marks, state.form) == ("AA", "crinos")
    assert (state.unconscious, state.dead) == (False, False)
