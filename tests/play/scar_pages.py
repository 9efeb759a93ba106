"""Reviewing and amending a scar through its pages."""

from tests.sept import text
from tests.views.roster_page import form_values


def judge(who, scar, verdict, note=""):
    scar.refresh_from_db()
    data = {"verdict": verdict, "scars": scar.token, "note": note}
    page = text(who.post(scar.get_absolute_url(), data, follow=True))
    scar.refresh_from_db()
    return page


def amend(sept, scar, **changes):
    shown = form_values(sept.storyteller.reads("scar", scar.uuid))
    shown = {name: value for name, value in shown.items() if name not in ("remark", "scars", "key")}
    page = text(sept.storyteller.post(scar.get_absolute_url(), shown | changes, follow=True))
    scar.refresh_from_db()
    return page


def own_page(sept, scar):
    return sept.url("own_scar", scar.character.uuid, scar.uuid)
