"""Over plain HTTP, Safari keeps a page for Back despite `no-store`, with its key already spent."""

import pytest

from tests.engines.window import LAPTOP, PHONE

OPENED = "return document.querySelector('[name=opened]').value"


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_each_save_from_a_form_that_back_brought_up_is_kept(open_window, script):
    desk = open_window("Storyteller", LAPTOP, script)
    scripted = "document.documentElement.matches('.scripted')"
    assert desk.run(f"return [isSecureContext, {scripted}]") == [False, script]
    desk.press("Scene…")
    for link in ("Tonight", "Roster", "Cinder", "Edit"):
        desk.press(link, "a")
    first_name = desk.find("main [name=name]").get_attribute("value")

    # What the form first showed would look like no edit at all, had no script drawn it again.
    for name in ("Ember", "Clinker", *[first_name] * script):
        opened = desk.run(OPENED)
        desk.fill("name", name)
        desk.press_later("Save")
        # With no script, the form that Back brought up has not seen her last save.
        if not script and "Save again" in desk.find("main .notice").text:
            desk.press_later("Save")
        desk.find(".notice.success", "Saved")
        assert name in desk.driver.title
        desk.driver.back()
        desk.find("main [name=name]")
        if script:
            desk.until(lambda was=opened: desk.run(OPENED) != was, "the form was not drawn again")


def test_with_no_script_another_tap_after_back_counts(open_window):
    phone = open_window("Player", PHONE, script=False)
    phone.press("I was hit")
    phone.press_later("Gun")
    phone.expect_track("#levels", "", "LLAALL")
    phone.driver.back()
    phone.press_later("Fire")
    phone.expect_track("#levels", "", "LLAALLA")
