import re

from tests.browser.conftest import LAPTOP
from tests.programs import scarbook

NAME = "Black Spiral Dancer of the Hive of the Broken Crown"
# What A4 leaves between its margins.
PAPER = {"width": 710, "height": 1040}


def test_the_printed_cast_shows_long_names_whole_with_their_numbers(demo, open_screen):
    screen = open_screen(demo, LAPTOP, "Storyteller")
    page, board = screen.page, screen.page.url
    page.goto(f"{board}print/")
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    names = page.locator(".paper-cast .who b")
    names.first.evaluate("(name, long) => (name.textContent = `${long} 12`)", NAME)
    for size in ("", "many", "crowded"):
        page.locator(".paper-cast").evaluate(
            "(cast, size) => (cast.className = `paper-cast ${size}`)", size
        )
        assert names.first.evaluate("name => name.scrollWidth <= name.clientWidth"), size


def row(name, count):
    """A sheet with about that many of everything."""

    def several(word):
        return ", ".join(f"{word} {chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(count))

    lists = map(several, ("Strong", "Charming", "Alert", "Lore", "Home-made Gift of some length"))
    return ",".join([name, "5", "4", "6", *(f'"{each}"' for each in lists), "Klaive", "Leather"])


def test_a_sheet_fits_its_page_or_names_her_on_every_page(demo, open_screen, tmp_path):
    heading = "name,rage,gnosis,willpower,physical_traits,social_traits,mental_traits,abilities"
    rows = f"{heading},known_gifts,weapons,armor", row("Usual", 12), row("Endless", 150)
    (file := tmp_path / "sheets.csv").write_text("\n".join(rows))
    page = open_screen(demo, LAPTOP, "Storyteller").page
    page.goto(f"{page.url}print/")
    chronicle = page.locator("header a.quiet")
    imported = scarbook(
        demo.env, "import_characters", str(file), "--chronicle", chronicle.inner_text()
    )
    assert imported.returncode == 0, imported.stderr
    page.goto(chronicle.evaluate("link => link.href") + "characters/print/")
    links = page.locator(".paper-sheet h2 a")
    addresses = dict(links.evaluate_all("all => all.map(a => [a.textContent, a.href])"))
    for size in ("A4", "Letter"):
        pdf = page.pdf(format=size).decode("latin-1")
        # Her name is a sheet's only link, and a PDF lists each page's links in plain text.
        pages = re.findall(r"/Type /Page\n.*?endobj", pdf, re.S)
        assert len(pages) >= len(addresses) + 2, size
        assert all("/Annots" in each for each in pages), size
        repeated = [name for name, address in addresses.items() if pdf.count(f"({address})") != 1]
        assert repeated == ["Endless"], size
