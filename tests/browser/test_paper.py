from tests.browser.conftest import LAPTOP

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
