import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.programs import scarbook

PROMOTE = "from larp.models import User; User.objects.update(is_superuser=True)"


def test_the_operator_takes_a_backup_away_as_the_night_ends(demo, open_screen):
    assert scarbook(demo.env, "shell", "-c", PROMOTE).returncode == 0
    laptop = open_screen(demo, LAPTOP, "Storyteller").wait_until_live()
    laptop.goto("/chronicles/1/nights/end/")
    laptop.page.locator("#end-night").click()
    expect(laptop.page.get_by_text("Take a backup with you.")).to_be_visible()
    laptop.inspect("recap-with-backup")
    with laptop.page.expect_download() as download:
        laptop.follow("Download a new backup")
    with closing(sqlite3.connect(download.value.path())) as backup:
        assert backup.execute("SELECT kind FROM larp_entry ORDER BY -id").fetchone() == ("night",)

    laptop.goto("/operator/")
    laptop.page.get_by_text("automatic backup").click()
    expect(laptop.page.get_by_role("listitem").filter(has_text="Start").first).to_be_visible()
    laptop.inspect("automatic-backups")
