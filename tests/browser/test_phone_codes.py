"""A storyteller's phone gets in by what the laptop shows, with no password typed."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import leave_for
from tests.programs import scarbook

NEWEST_LINK = "print(Link.objects.latest('id').get_absolute_url())"
# As the server sees a phone. To the server, any browser of a test is on the laptop itself.
ON_THE_WIFI = {"extra_http_headers": {"X-Forwarded-For": "192.168.1.77"}}


def scan(demo, laptop, phone):
    expect(laptop.page.locator(".qr")).to_be_in_viewport(ratio=0.99)
    phone.goto(scarbook(demo.env, "shell", "--command", NEWEST_LINK).stdout.split()[-1])


def test_she_signs_her_own_phone_in(demo, board, open_screen):
    phone, late = (open_screen(demo, PHONE, **ON_THE_WIFI) for _ in range(2))
    phone.goto("/sign-in/")
    expect(phone.page.locator(".notice")).to_contain_text("scan a code instead")
    phone.inspect("sign-in-on-wifi")
    leave_for(board, "Sign in your phone")
    board.tap("Show the code")
    scan(demo, board, phone)
    board.inspect("phone-code")
    phone.inspect("phone-code-scanned")
    late.goto(phone.page.url)
    phone.page.get_by_role("button", name="Sign in as").dblclick()
    phone.wait_until_live()
    expect(board.page.locator("#phone-code")).to_contain_text("A phone is now signed in")
    board.inspect("phone-code-used")
    late.tap("Sign in as")
    expect(late.page.locator("h1")).to_have_text("That code no longer works")
    late.inspect("phone-code-gone")


def test_she_joins_on_her_phone_by_an_invitations_qr_code(demo, board, open_screen):
    phone = open_screen(demo, PHONE, **ON_THE_WIFI)
    leave_for(board, "Tonight")
    board.follow("Set-up")
    board.follow("Members")
    board.fill("For whom", "Wren")
    board.tap("Make an invitation")
    scan(demo, board, phone)
    board.inspect("invitation-code")
    phone.inspect("invitation-on-wifi")
    phone.fill("Your name", "Wren")
    phone.tap("Join")
    phone.wait_until_live()
    expect(board.page.get_by_role("link", name="Sign in their phone")).to_be_visible()
    board.inspect("members-with-no-password")
