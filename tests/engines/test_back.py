"""Over plain HTTP, Safari keeps a page for Back despite `no-store`, with its key already spent."""

import pytest

from tests.engines.window import LAPTOP, PHONE


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_each_save_from_a_form_that_back_brought_up_is_kept(open_window, script):
    desk = open_window("Storyteller", LAPTOP, script)
    assert desk.run("return [isSecureContext, 'presses' in window]") == [False, script]
    desk.press("Sept of the Iron Lake", "a")
    for link in ("Roster", "Cinder", "Edit"):
        desk.press(link, "a")
    first_name = desk.find("main [name=name]").get_attribute("value")

    # What the form first showed would look like no edit at all, had no script drawn it again.
    for name in ("Ember", "Clinker", *[first_name] * script):
        desk.fill("name", name)
        desk.press_later("Save")
        desk.find(".notice.success", "Saved")
        assert name in desk.driver.title
        desk.driver.back()
        desk.find("main [name=name]")
        if script:
            desk.until_value("initial-name", name)


def test_with_no_script_another_tap_after_back_counts(open_window):
    phone = open_window("Player", PHONE, script=False)
    phone.press("I was hit")
    phone.press_later("Gun")
    phone.expect_track("#levels", "", "LLAALL")
    phone.driver.back()
    phone.press_later("Fire")
    phone.expect_track("#levels", "", "LLAALLA")
