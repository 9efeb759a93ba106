from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def test_a_saved_story_opens_with_no_network_and_asks_for_nothing(
    demo, relay, open_screen, tmp_path
):
    phone = open_screen(relay(demo, "https"), PHONE, "Player").wait_until_live()
    phone.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    name = phone.page.locator("h1").inner_text()
    phone.follow("Your story")
    with phone.page.expect_download() as download:
        phone.follow("Save your story")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    page, asked = open_screen(demo, PHONE, offline=True).page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())

    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("article")).to_have_css("border-top-style", "double")
    assert asked == [file.as_uri()]
