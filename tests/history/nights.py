"""What is entered as a night ends, and between games."""

import re
from uuid import uuid4

from larp.models import EntryKind
from tests.sept import fingerprint, text


def end_night(sept):
    running = sept.chronicle.scenes.filter(ended_at=None).values_list("uuid", flat=True)
    sept.storyteller.post(sept.url("end_night"), {"scene": list(running)})
    return sept.chronicle.entries.filter(kind=EntryKind.NIGHT).latest("number")


def recap(sept, night):
    page = sept.storyteller.reads("night", night.uuid)
    return " ".join(re.sub(r"<[^>]+>", "", page.partition("<main")[2]).split())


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
