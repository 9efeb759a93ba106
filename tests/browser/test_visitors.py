"""On Visitors a row moves up when one is dealt with, so a double click must count once."""

from playwright.sync_api import expect

from tests.programs import scarbook

TWO_PAPERS_AND_TWO_RETURNS = """
from functools import partial
from larp.history.visits import story_of
from larp.play.admin import chronicles
from larp.play.roster.character_edits import Newcomer, create
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import execute
from larp.play.visits import leaving, papers

staff = Member.objects.acting_admins().earliest("id")
here = staff.chronicle
away = chronicles.found(staff.user, here.system_key, name="Stone Owl").chronicle
for game, then in ((away, papers.issue), (here, partial(leaving.send_home, story_of=story_of))):
    for name in ("Zed", "Kit"):
        newcomer = Newcomer(name, game.system.new_state({}))
        execute(Envelope(game.pk, None), partial(create, newcomers=[newcomer]))
        game.characters.filter(name=name).update(guest=game == here)
        execute(Envelope(game.pk, None), partial(then, uuid=game.characters.get(name=name).uuid))
"""


def test_a_double_click_hands_over_one_return_and_dismisses_one_set_of_papers(demo, board):
    set_up = scarbook(demo.env, "shell", "--command", TWO_PAPERS_AND_TWO_RETURNS)
    assert set_up.returncode == 0, set_up.stderr
    board.goto("/chronicles/1/visitors/")
    for name in ("Mark as handed over", "Dismiss"):
        buttons = board.page.get_by_role("button", name=name)
        expect(buttons).to_have_count(2)
        with board.page.expect_event("load"):
            buttons.first.dblclick()
        board.inspect(f"visitors-{name}")
        expect(buttons).to_have_count(1)
