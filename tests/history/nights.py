"""What is entered as a night ends, and between games."""

import re
from datetime import UTC, datetime
from io import BytesIO
from uuid import uuid4

from openpyxl import load_workbook

from tests.sept import fingerprint, form_of, text, words


def at(sept, wall, month, day, hour=20, minute=0):
    """Moves to that time in 2026. The staff sign in again, since a sign-in does not last."""
    wall.now = datetime(2026, month, day, hour, minute, tzinfo=UTC)
    for person, name in ((sept.admin, "The Admin"), (sept.storyteller, "The Storyteller")):
        person.force_login(sept.chronicle.members.get(name=name).user)
    return wall.now


def press_end_night(sept):
    form = form_of(sept.storyteller.reads("end_night"))
    return sept.storyteller.post(sept.url("end_night"), form, follow=True)


def end_night(sept):
    running = sept.chronicle.scenes.filter(ended_at=None).values_list("uuid", flat=True)
    sept.storyteller.post(sept.url("end_night"), {"scene": list(running)})
    return sept.chronicle.nights.latest("id")


def recap(sept, night):
    page = sept.storyteller.reads("night", night.uuid)
    return " ".join(re.sub(r"<[^>]+>", "", page.partition("<main")[2]).split())


def report_sheets(sept, **dates):
    book = load_workbook(BytesIO(b"".join(sept.admin.get(sept.url("report_file"), dates))))
    return {each.title: [[cell or "" for cell in row] for row in each.values] for each in book}


def downtime(sept, names, **values):
    rows = {name: sept.find(name).pk for name in ("Ash", "Brenna", "Marta")}
    data = {key.format(**rows): value for key, value in values.items()}
    data |= {"chosen": [rows[name] for name in names], "key": uuid4().hex}
    return text(sept.storyteller.post(sept.url("downtime"), data, follow=True))


def from_paper(sept, when, **rows):
    data = {"when": when.strftime("%Y-%m-%dT%H:%M"), "reason": "The woods"}
    for name, row in rows.items():
        data |= {f"{sept.find(name).uuid}-{field}": value for field, value in row.items()}
    page = text(sept.storyteller.post(sept.url("paper"), data))
    if 'name="previewed"' in page:
        return sept.storyteller.post(sept.url("paper"), data | {"previewed": fingerprint(page)})
    return page


def button(page, label):
    """What pressing the first button of the report that is so named would send."""
    for tag, shown in re.findall(r"<button ([^>]+)>([^<]*)", page):
        said = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
        if said.get("aria-label", shown) == label:
            return {said["name"]: said["value"], "csrfmiddlewaretoken": uuid4().hex}
    raise AssertionError(f"The report has no button “{label}”")


def tick(sept, label="Tick all as copied", page=None, who=None):
    sent = button(page or sept.admin.reads("report"), label)
    return words(text((who or sept.admin).post(sept.url("report_ticks"), sent, follow=True)))
