"""Every kind of tap, by the `action` that names it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from larp.play.scenes import lifecycle
from larp.play.scenes.challenges import switch as switch_challenges
from larp.play.scenes.turns import switch
from larp.security import rights
from larp.security.rights import Right
from larp.taps import (
    acts,
    adding,
    approvals,
    cast,
    challenges,
    corrections,
    declarations,
    duels,
    encounters,
    helpers,
    late_taps,
    menus,
    night,
    powers,
    scenes,
    turns,
)
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm, one_tap
from larp.taps.submission import Submission
from rules.core.actions import HELPER


@dataclass(frozen=True)
class TapType:
    # It reads the tap, and gives the operation.
    form: type[TapForm]
    dialog: type[Dialog[Any]] = Dialog
    # To open it. Its operation is authorised again, under the lock.
    right: Right = Right.RUN
    # A board keeps its dialog for when there is no signal.
    offline: bool = False
    # What the sender is told, if it may wait for someone other than a storyteller.
    waits: str = ""


TAPS = {
    "next_round": TapType(one_tap("Next round", lifecycle.next_round)),
    "start_fight": TapType(one_tap("Start fight", lifecycle.start_fight)),
    "end_fight": TapType(one_tap("End fight", lifecycle.end_fight)),
    "pass_time": TapType(scenes.PassTimeForm, scenes.PassTime, offline=True),
    "run_clock": TapType(one_tap("Run the clock", partial(lifecycle.set_clock, running=True))),
    "pause_clock": TapType(one_tap("Pause the clock", partial(lifecycle.set_clock, running=False))),
    "make_up_gap": TapType(one_tap("Let that time pass", lifecycle.make_up_gap)),
    "end_scene": TapType(scenes.EndSceneForm, scenes.EndScene),
    "turns_on": TapType(one_tap("Turns on", partial(switch, on=True))),
    "turns_off": TapType(one_tap("Turns off", partial(switch, on=False))),
    "challenges_on": TapType(one_tap("Challenges on", partial(switch_challenges, on=True))),
    "challenges_off": TapType(one_tap("Challenges off", partial(switch_challenges, on=False))),
    "challenge": TapType(challenges.ChallengeForm, challenges.ChallengeDialog),
    "change_challenge": TapType(challenges.ChangeChallengeForm, challenges.ChangeChallenge),
    "insert_challenge": TapType(challenges.InsertChallengeForm, challenges.InsertChallenge),
    "declare": TapType(declarations.DeclareForm, right=Right.PLAY),
    "declare_again": TapType(declarations.DeclareAgainForm, right=Right.PLAY),
    "own_challenge": TapType(
        duels.OwnChallengeForm, duels.OwnChallenge, Right.PLAY, waits="It waits for an answer."
    ),
    "answer_duel": TapType(duels.AnswerForm, duels.Answer, Right.PLAY),
    "enter_duel": TapType(duels.EnterForm),
    "change_duel": TapType(duels.ChangeForm, challenges.ChallengeDialog),
    "end_turn": TapType(turns.EndTurnForm),
    "end_own_turn": TapType(turns.EndOwnTurnForm, right=Right.PLAY),
    "wait_own_turn": TapType(turns.WaitOwnTurnForm, right=Right.PLAY),
    "turn_back": TapType(turns.GoBackForm),
    "move_turn": TapType(turns.MoveTurnForm, turns.MoveTurn),
    "places": TapType(turns.PlacesForm, turns.Places),
    "powers": TapType(powers.PowersForm, powers.Powers, Right.PLAY),
    "power": TapType(powers.PowerForm, powers.Power, Right.PLAY),
    "undo": TapType(corrections.UndoForm, right=Right.PLAY),
    "change": TapType(corrections.ChangeForm, corrections.Change),
    "void": TapType(corrections.VoidForm, corrections.Fix),
    "insert": TapType(corrections.InsertForm, corrections.Insert),
    "insert_act": TapType(corrections.InsertActForm, corrections.InsertAct),
    "approve": TapType(approvals.ApproveForm),
    "insert_late": TapType(approvals.InsertLateForm),
    "settle_late": TapType(late_taps.SettleForm, late_taps.Settle),
    "decline": TapType(approvals.DeclineForm, right=Right.PLAY),
    "add": TapType(adding.AddForm, adding.AddingFromRoster),
    "walk_in": TapType(adding.WalkInForm, adding.AddingNewcomers, offline=True),
    "minor_npcs": TapType(adding.MinorNpcsForm, adding.AddingNewcomers, offline=True),
    "prepared": TapType(encounters.PreparedForm, encounters.AddingPrepared),
    "reveal_ambush": TapType(encounters.RevealForm),
    "show": TapType(cast.ShowForm, cast.Show, offline=True),
    "side": TapType(cast.SideForm, offline=True),
    "move": TapType(cast.MoveForm, cast.Move),
    "remove": TapType(cast.RemoveForm),
    "refresh_everyone": TapType(acts.RefreshEveryoneForm, acts.RefreshEveryone, offline=True),
    "roll_everything": TapType(acts.RollEverythingForm),
    "here": TapType(night.HereForm),
    "settle_leftovers": TapType(night.LeftoversForm),
    "menu": TapType(menus.MenuForm, menus.Menu, Right.PLAY),
    "scene_menu": TapType(scenes.SceneForm, menus.SceneMenu, offline=True),
    "why": TapType(helpers.WhyForm, helpers.Why, Right.PLAY),
}
_HELPER = TapType(helpers.HelperForm, helpers.Helper)
# Whatever is not listed is an action of the rule system's own.
_SYSTEMS_OWN = TapType(acts.ActForm, acts.Act, Right.PLAY)


def type_of(submission: Submission) -> TapType:
    action = submission.action
    found = _HELPER if action.startswith(HELPER) else TAPS.get(action, _SYSTEMS_OWN)
    rights.check(submission.member, found.right)
    return found
