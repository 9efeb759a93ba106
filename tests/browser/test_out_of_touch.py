"""A storyteller's phone walks out of range, and her laptop is about to end the night."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import cut, leave_for, outbox
from tests.process.visitor import eventually
from tests.programs import scarbook

A_MINUTE_PASSES = """
from datetime import timedelta
from django.db.models import F
Night.objects.update(opened_at=F("opened_at") - timedelta(minutes=1))
Device.objects.update(heard_at=F("heard_at") - timedelta(minutes=1))
"""
PHONES = "print([each.page for each in Device.objects.filter(kind='phone')])"
LOCK = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"))"""
UNLOCK = 'delete document.hidden; document.dispatchEvent(new Event("visibilitychange"))'


def test_end_the_night_names_a_phone_only_while_it_may_hold_taps(demo, board, relay, open_screen):
    def shell(command):
        return scarbook(demo.env, "shell", "--command", command).stdout

    network = relay(demo)
    phone = open_screen(network, PHONE, "Storyteller").wait_until_live()
    eventually(lambda: "['open']" in shell(PHONES))
    leave_for(board, "End the night")
    devices = board.page.locator("#devices")
    expect(devices).to_have_text("")

    cut(network, phone)
    phone.pick("Cinder")
    phone.tap("Fist", phone.page.locator("#weapons"))
    shell(A_MINUTE_PASSES)
    expect(devices).to_contain_text("Your phone has been out of touch since")
    board.inspect("out-of-touch")

    network.restore()
    expect(outbox(phone)).to_be_hidden()
    expect(devices).to_have_text("", timeout=30_000)

    phone.page.evaluate(LOCK)
    expect(devices).to_contain_text("Your phone was put away")
    board.inspect("put-away")
    phone.page.evaluate(UNLOCK)
    expect(devices).to_have_text("")

    phone.page.goto("about:blank")
    eventually(lambda: "['closed']" in shell(PHONES))
