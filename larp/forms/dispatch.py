"""Which form reads which command."""

from larp.forms import acts, approvals, cast, corrections, menus, scenes
from larp.forms.command import CommandForm
from larp.forms.submission import Submission
from larp.play.draft import Forbidden
from rules.actions import HELPER

FORMS: dict[str, type[CommandForm]] = {
    "next_round": scenes.NextRoundForm,
    "start_fight": scenes.StartFightForm,
    "end_fight": scenes.EndFightForm,
    "pass_time": scenes.PassTimeForm,
    "run_clock": scenes.RunClockForm,
    "pause_clock": scenes.PauseClockForm,
    "make_up_gap": scenes.MakeUpGapForm,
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
