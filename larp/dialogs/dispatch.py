"""Which dialog shows which form. One that is not listed gets the plain dialog."""

from typing import Any

from larp.dialogs import acts, corrections, late_taps, menus, powers, scenes, spares, turns
from larp.dialogs.dialog import Dialog
from larp.taps.acts import ActForm, RefreshEveryoneForm
from larp.taps.approvals import SettleForm
from larp.taps.cast import AddForm, MinorNpcsForm, MoveForm, ShowForm, WalkInForm
from larp.taps.corrections import ChangeForm, InsertActForm, InsertForm, VoidForm
from larp.taps.encounters import PreparedForm
from larp.taps.form import TapForm
from larp.taps.looking import GlanceForm, HelperForm, MenuForm, SparesForm, WhyForm
from larp.taps.powers import PowerForm, PowersForm
from larp.taps.scenes import EndSceneForm, PassTimeForm, SceneForm
from larp.taps.turns import MoveTurnForm, PlacesForm

DIALOGS: dict[type[TapForm], type[Dialog[Any]]] = {
    ActForm: acts.Act,
    RefreshEveryoneForm: acts.RefreshEveryone,
    PassTimeForm: scenes.PassTime,
    EndSceneForm: scenes.EndScene,
    AddForm: scenes.AddingFromRoster,
    WalkInForm: scenes.Adding,
    MinorNpcsForm: scenes.Adding,
    PreparedForm: scenes.AddingPrepared,
    ShowForm: scenes.Show,
    MoveForm: scenes.Move,
    VoidForm: corrections.Fix,
    ChangeForm: corrections.Change,
    InsertForm: corrections.Insert,
    InsertActForm: corrections.InsertAct,
    SettleForm: late_taps.Settle,
    MenuForm: menus.Menu,
    SceneForm: menus.SceneMenu,
    WhyForm: menus.Why,
    SparesForm: spares.Spares,
    HelperForm: menus.Helper,
    GlanceForm: menus.Glance,
    MoveTurnForm: turns.MoveTurn,
    PlacesForm: turns.Places,
    PowersForm: powers.Powers,
    PowerForm: powers.Power,
}


def dialog_for(form: TapForm) -> Dialog[Any]:
    return DIALOGS.get(type(form), Dialog)(form)
