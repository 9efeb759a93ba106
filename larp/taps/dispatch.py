"""Which form reads which tap."""

from functools import partial

from larp.play.scenes import lifecycle as operations
from larp.play.scenes.turns import switch
from larp.security import rights
from larp.taps import (
    acts,
    approvals,
    cast,
    corrections,
    encounters,
    looking,
    night,
    powers,
    scenes,
    turns,
)
from larp.taps.form import TapForm, one_tap
from larp.taps.submission import Submission
from rules.core.actions import HELPER

FORMS: dict[str, type[TapForm]] = {
    "next_round": one_tap("Next round", operations.next_round),
    "start_fight": one_tap("Start fight", operations.start_fight),
    "end_fight": one_tap("End fight", operations.end_fight),
    "pass_time": scenes.PassTimeForm,
    "run_clock": one_tap("Run the clock", partial(operations.set_clock, running=True)),
    "pause_clock": one_tap("Pause the clock", partial(operations.set_clock, running=False)),
    "make_up_gap": one_tap("Let that time pass", operations.make_up_gap),
    "end_scene": scenes.EndSceneForm,
    "turns_on": one_tap("Turns on", partial(switch, on=True)),
    "turns_off": one_tap("Turns off", partial(switch, on=False)),
    "end_turn": turns.EndTurnForm,
    "end_own_turn": turns.EndOwnTurnForm,
    "turn_back": turns.GoBackForm,
    "move_turn": turns.MoveTurnForm,
    "places": turns.PlacesForm,
    "powers": powers.PowersForm,
    "power": powers.PowerForm,
    "undo": corrections.UndoForm,
    "change": corrections.ChangeForm,
    "void": corrections.VoidForm,
    "insert": corrections.InsertForm,
    "insert_act": corrections.InsertActForm,
    "approve": approvals.ApproveForm,
    "insert_late": approvals.InsertLateForm,
    "settle_late": approvals.SettleForm,
    "decline": approvals.DeclineForm,
    "add": cast.AddForm,
    "walk_in": cast.WalkInForm,
    "minor_npcs": cast.MinorNpcsForm,
    "prepared": encounters.PreparedForm,
    "reveal_ambush": encounters.RevealForm,
    "show": cast.ShowForm,
    "side": cast.SideForm,
    "move": cast.MoveForm,
    "remove": cast.RemoveForm,
    "refresh_everyone": acts.RefreshEveryoneForm,
    "roll_everything": acts.RollEverythingForm,
    "here": night.HereForm,
    "settle_leftovers": night.LeftoversForm,
    "menu": looking.MenuForm,
    "scene_menu": scenes.SceneForm,
    "glance": looking.GlanceForm,
    "why": looking.WhyForm,
    "spares": looking.SparesForm,
}


def form_class(submission: Submission) -> type[TapForm]:
    """Whatever is not listed is an action of the rule system's own."""
    is_helper = submission.action.startswith(HELPER)
    found = looking.HelperForm if is_helper else FORMS.get(submission.action, acts.ActForm)
    rights.check(submission.member, found.right)
    return found
