"""The board's cards, for a challenge and for a mob."""

from playwright.sync_api import expect

from tests.browser.steps import from_scene_menu


class Card:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.card = screen.page.locator("#challenge")
        self.heading = self.card.locator("h2").first
        self.won, self.tied, self.lost = (
            self.card.locator(f"#challenge-{each}") for each in ("won", "tied", "lost")
        )

    def chips(self, role):
        return self.card.locator(f"[data-role={role}] .chips button")

    def tap(self, name):
        self.screen.tap(name, self.card)

    def enters(self, button, told):
        button.click()
        expect(self.screen.journal.locator("li").first).to_contain_text(told)


class MobCard:
    def __init__(self, screen):
        self.screen, self.card = screen, screen.page.locator("#mob")
        self.title, self.enter = self.card.locator("#mob-title"), self.card.locator("#mob-enter")
        self.names = self.card.locator("#mob-lines .name")
        self.defender = self.card.locator("#mob-defender")

    def line(self, name):
        return self.card.locator("#mob-lines li", has_text=name)

    def tap(self, name, button):
        self.screen.tap(button, self.line(name))


def with_challenges(screen):
    from_scene_menu(screen, "Switch challenges on")
    expect(screen.page.locator("#challenge-terms")).to_be_attached()
    return screen
