from contextlib import closing

from tests.process.visitor import Visitor


def test_an_upload_over_the_limit_gets_its_form_back_with_what_to_do(serve):
    with closing(Visitor(serve("--demo"), "Storyteller")) as teller:
        roster = teller.commands.replace("commands/", "characters/import/")
        advice = {"/chronicles/import/": "scarbook import_chronicle", roster: "Send it in parts"}
        for page in ("foes/", "visitors/"):
            advice[teller.commands.replace("commands/", page)] = "Is it the right file?"
        advice[teller.commands.replace("commands/", "export/grapevine/")] = "Save fewer characters"
        for address, what_to_do in advice.items():
            files = {"file": ("large", b" " * 22 * 1024 * 1024)}
            page = teller.post(address, files=files, headers=teller.csrf)
            assert page.url.path == address
            for shown in ("over the limit of 20 MB", what_to_do, 'type="file"'):
                assert shown in page.text
