"""What one server hears from a phone, another knows, even once the first has been killed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx

from tests.process.visitor import Visitor


def test_a_phones_unsent_taps_are_known_to_every_server_on_the_database(start):
    first = start("--demo")
    with (
        closing(Visitor(first, "Storyteller")) as phone,
        closing(Visitor(first, "Storyteller")) as laptop,
    ):
        devices = phone.commands.replace("commands", "devices")

        def report(number):
            data = {"kind": "phone", "page": "hidden", "unsent": number, "reported_at": number}
            return phone.post(devices, data=data, headers=phone.csrf).status_code

        with ThreadPoolExecutor(3) as together:
            assert list(together.map(report, (3, 2, 1))) == [204] * 3
        first.process.kill()
        page = httpx.get(start().url + devices, cookies=laptop.cookies, trust_env=False).text
    assert page.count("Your phone has been out of touch") == 1
    assert "It had 3 taps still to send" in page
