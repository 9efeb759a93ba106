"""A fight of twelve against eight, with turns and challenges on."""

from playwright.sync_api import expect

from tests.browser.cards import with_challenges
from tests.browser.steps import start_scene
from tests.programs import scarbook

# All are Metis, so in Crinos, which adds 8. Each is faster than the next.
PACK = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kelp Larch"
TRAITS = dict(zip(PACK.split(), range(18, 6, -1), strict=True))
DANCERS = {f"Black Spiral Dancer {number}": 7 - number for number in (1, 2, 3)}
# The demo has had seven.
FOMORI = [f"Fomor {number}" for number in range(8, 13)]
TOTALS = {name: count + 8 for name, count in (TRAITS | DANCERS).items()} | dict.fromkeys(FOMORI, 7)
ROSTER = "\n".join(
    [
        "Name;Breed;Rage;Willpower;Physical traits;Abilities;NPC",
        *(f"{name};Metis;4;3;{count};Brawl 2, Dodge;" for name, count in TRAITS.items()),
        *(f"{name};Metis;4;3;{count};Brawl, Dodge;yes" for name, count in DANCERS.items()),
    ]
)


def open_the_raid(board, demo, tmp_path, hidden=""):
    (file := tmp_path / "raid.csv").write_text(ROSTER)
    sept = "Sept of the Iron Lake"
    assert scarbook(demo.env, "import_characters", file, "--chronicle", sept).returncode == 0
    with_challenges(board).goto(board.page.url.split("scenes/")[0])
    start_scene(board, "Raid on the caern")
    board.tap("Add…")
    for name in TRAITS | DANCERS:
        board.dialog.get_by_role("checkbox", name=name).check()
    board.dialog.get_by_role("button", name="Add", exact=True).click()
    expect(board.row("Larch")).to_be_attached()
    board.tap("Add…")
    board.choose("Prepared")
    board.dialog.get_by_label("Stat block").select_option(label="Fomor")
    board.fill("How many", "5")
    board.page.keyboard.press("Enter")
    expect(board.row(FOMORI[-1])).to_be_attached()
    if hidden:
        board.pick(hidden)
        board.tap("More")
        board.choose("What players see")
        board.dialog.get_by_label("Players see").select_option("hidden")
        board.dialog.locator(".primary").click()
        expect(board.row(hidden)).to_contain_text("hidden")
    board.tap("Start fight")
    expect(board.page.locator("#order .up")).to_contain_text("Alder")


def wounds(screen, name):
    return own_row(screen, name).locator(".track i:not([class=''])")


def total(screen, name):
    return own_row(screen, name).locator(".figure")


def own_row(screen, name):
    """Another's may name her as a target."""
    return screen.page.locator("#cast li", has=screen.page.locator(".who", has_text=name))
