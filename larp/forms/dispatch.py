"""Which form reads which command."""

from functools import partial

from larp.forms import acts, approvals, cast, corrections, menus, scenes
from larp.forms.command import CommandForm, one_tap
from larp.forms.submission import Submission
from larp.play import scenes as deeds
from larp.play.draft import Forbidden
from rules.core.actions import HELPER

FORMS: dict[str, type[CommandForm]] = {
    "next_round": one_tap("Next round", deeds.next_round),
    "start_fight": one_tap("Start fight", deeds.start_fight),
    "end_fight": one_tap("End fight", deeds.end_fight),
    "pass_time": scenes.PassTimeForm,
    "run_clock": one_tap("Run the clock", partial(deeds.set_clock, running=True)),
    "pause_clock": one_tap("Pause the clock", partial(deeds.set_clock, running=False)),
    "make_up_gap": one_tap("Let that time pass", deeds.make_up_gap),
    "end_scene": scenes.EndSceneForm,
    "undo": corrections.UndoForm,
    "change": corrections.ChangeForm,
    "void": corrections.VoidForm,
    "insert": corrections.InsertForm,
    "insert_act": corrections.InsertActForm,
    "approve": approvals.ApproveForm,
    "insert_late": approvals.InsertLateForm,
    "decline": approvals.DeclineForm,
    "add": cast.AddForm,
    "walk_in": cast.WalkInForm,
    "minor_npcs": cast.MinorNpcsForm,
    "show": cast.ShowForm,
    "move": cast.MoveForm,
    "remove": cast.RemoveForm,
    "refresh_everyone": acts.RefreshEveryoneForm,
    "roll_everything": acts.RollEverythingForm,
    "menu": menus.Menu,
    "scene_menu": menus.SceneMenu,
    "why": menus.Why,
}


def form_class(submission: Submission) -> type[CommandForm]:
    """Whatever is not listed is an action of the rule system's own."""
    is_helper = submission.action.startswith(HELPER)
    found = menus.HelperForm if is_helper else FORMS.get(submission.action, acts.ActForm)
    if not (found.for_players or submission.member.is_staff):
        raise Forbidden.to_players(submission.chronicle)
    return found
