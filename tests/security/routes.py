"""Every route, whom it is for, and a real address for it."""

from functools import partial

from django.urls import URLResolver, get_resolver

from larp.history.visits import story_of
from larp.models import Link
from larp.play.visits import leaving, papers
from tests.travel import Host, brings_in, issues

# Each was an admin, and keeps her sign-in and the invitations that she made or saw.
FORMER_ADMINS = {"removed": "", "demoted": "storyteller"}
ROLES = (
    "operator",
    "admin",
    "storyteller",
    "player",
    "rival",
    "outsider",
    "stranger",
    *FORMER_ADMINS,
)
ANYONE = set(ROLES)
SIGNED_IN = {"operator", "admin", "storyteller", "outsider", *FORMER_ADMINS}
STAFF = {"admin", "storyteller", "demoted"}
ADMIN, PLAYER, OPERATOR = {"admin"}, {"player"}, {"operator"}
# The outsider is the admin of another chronicle, so these show her that one.
ANY_ADMIN = {"admin", "outsider"}
C = "chronicles/<int:chronicle_id>/"
ASH, SCENE = C + "characters/<uuid:uuid>/", C + "scenes/<uuid:uuid>/"
KEPT_BACKUP = "2026-03-07-190000-000000-start.sqlite3"
WHO_MAY = {
    "": ANYONE,
    "healthz": ANYONE,
    "service-worker.js": ANYONE,
    "sign-in/": ANYONE,
    "sign-out/": ANYONE,
    "admin/login/": ANYONE,
    "check-in/": ANYONE,
    # It is for whoever sits at the machine, and these are all on other devices.
    "check-in/address/": set(),
    # The secret in the address is what lets her in.
    "set-up/<slug:token>/": ANYONE,
    "invitations/<slug:token>/": ANYONE,
    "demo/<slug:token>/": ANYONE,
    "reset/<slug:token>/": ANYONE,
    "phone/<slug:token>/": ANYONE,
    "card/<slug:code>/": ANYONE,
    "password/": SIGNED_IN,
    "chronicles/new/": SIGNED_IN,
    "chronicles/import/": SIGNED_IN,
    "scars/": ANY_ADMIN,
    "scars/log.csv": ANY_ADMIN,
    "scars/queue/": ANY_ADMIN,
    "scars/report/": ANY_ADMIN,
    "scars/report/ticks/": ANY_ADMIN,
    "scars/report.xlsx": ANY_ADMIN,
    "admin/": OPERATOR,
    "operator/": OPERATOR,
    "operator/backups/new/": OPERATOR,
    "operator/backups/<str:name>": OPERATOR,
    "operator/accounts/<int:user_id>/reset/": OPERATOR,
    "operator/" + C: OPERATOR,
    "operator/" + C + "members/<uuid:uuid>/": OPERATOR,
    C: STAFF,
    C + "stream/": STAFF,
    C + "tonight/stream/": STAFF,
    C + "commands/": STAFF | PLAYER,
    C + "offline-dialogs/": STAFF | PLAYER,
    C + "house-rules/": ADMIN,
    C + "members/": ADMIN,
    C + "members/<uuid:uuid>/role/": ADMIN,
    C + "members/<uuid:uuid>/phone/": ADMIN,
    C + "phone/": STAFF,
    C + "invitations/<int:link_id>/revoke/": ADMIN,
    C + "lists/": STAFF,
    C + "lists/<slug:key>/": STAFF,
    C + "lists/<slug:key>/all/": STAFF,
    C + "lists/<slug:key>/same-as/": STAFF,
    C + "cards/": STAFF,
    C + "journal/": STAFF,
    C + "paper/": STAFF,
    C + "devices/": STAFF,
    C + "nights/end/": STAFF,
    C + "nights/<uuid:uuid>/": STAFF,
    C + "downtime/": STAFF,
    C + "downtime/<uuid:uuid>/": STAFF,
    C + "characters/": STAFF,
    C + "characters/new/": STAFF,
    C + "characters/import/": STAFF,
    C + "characters/print/": STAFF,
    C + "foes/": STAFF,
    C + "foes/blocks/new/": STAFF,
    C + "foes/blocks/<uuid:uuid>/": STAFF,
    C + "foes/blocks/<uuid:uuid>/remove/": STAFF,
    C + "foes/encounters/new/": STAFF,
    C + "foes/encounters/<uuid:uuid>/": STAFF,
    C + "foes/encounters/<uuid:uuid>/remove/": STAFF,
    C + "visitors/": STAFF,
    C + "visitors/papers/<uuid:uuid>/": STAFF,
    C + "visitors/papers/<uuid:uuid>/papers.json": STAFF,
    C + "visitors/stays/<uuid:uuid>/": STAFF,
    C + "visitors/stays/<uuid:uuid>/return.json": STAFF,
    C + "visitors/papers/<uuid:uuid>/dismiss/": STAFF,
    C + "visitors/stays/<uuid:uuid>/handed-over/": STAFF,
    C + "visitors/guests/<uuid:uuid>/": STAFF,
    C + "export/": STAFF,
    C + "export/grapevine/": STAFF,
    C + "export/foes.json": STAFF,
    C + "export/chronicle.json": ADMIN,
    C + "export/<slug:sheet>.<slug:format>": STAFF,
    ASH: STAFF,
    ASH + "print/": STAFF,
    ASH + "story/": STAFF,
    ASH + "story.html": STAFF,
    C + "characters/stories/": STAFF,
    SCENE + "print/": STAFF,
    ASH + "stream/": STAFF,
    ASH + "edit/": STAFF,
    ASH + "retire/": STAFF,
    ASH + "history/": STAFF,
    ASH + "card/": STAFF,
    ASH + "card/replace/": STAFF,
    SCENE: STAFF,
    SCENE + "stream/": STAFF,
    SCENE + "journal/": STAFF,
    SCENE + "recap/": STAFF,
    C + "scars/": STAFF,
    C + "scars/log.csv": STAFF,
    C + "scars/queue/": ADMIN,
    C + "scars/report/": STAFF,
    C + "scars/report/ticks/": STAFF,
    C + "scars/report.xlsx": STAFF,
    C + "scars/new/": STAFF,
    C + "scars/<uuid:uuid>/": STAFF,
    C + "sheets/<uuid:uuid>/": PLAYER,
    C + "sheets/<uuid:uuid>/stream/": PLAYER,
    C + "sheets/<uuid:uuid>/history/": PLAYER,
    C + "sheets/<uuid:uuid>/story/": PLAYER,
    C + "sheets/<uuid:uuid>/story.html": PLAYER,
    C + "sheets/<uuid:character>/scenes/<uuid:uuid>/": PLAYER,
    C + "sheets/<uuid:character>/scars/<uuid:uuid>/": PLAYER,
}


def routes(patterns=None, prefix=""):
    """Django's admin guards all its pages in one place, so it counts as one."""
    for each in patterns or get_resolver().url_patterns:
        if isinstance(each, URLResolver) and each.namespace != "admin":
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def visit(sept):
    """Papers that were issued here, and a guest's stay that has ended."""
    if not sept.chronicle.stays.exists():
        home = Host(sept.chronicle.system, "Far Away")
        home.create("Wanderer")
        brings_in(sept, issues(home, "Wanderer"))
        sept.write(partial(leaving.send_home, uuid=sept.find("Wanderer").uuid, story_of=story_of))
        sept.write(partial(papers.issue, uuid=sept.find("Brenna").uuid))
    return sept.chronicle.papers.first(), sept.chronicle.stays.first()


def address(sept, route, scar):
    issued, stay = visit(sept)
    ash, teller = sept.find("Ash"), sept.chronicle.members.get(name="The Storyteller")
    subjects = {
        "characters": ash,
        "guests": stay.character,
        "papers": issued,
        "stays": stay,
        "sheets": ash,
        "scenes": sept.scene,
        "scars": scar,
        "members": teller,
        "nights": sept.chronicle.nights.earliest("id"),
        "downtime": sept.chronicle.entries.earliest("number"),
        "blocks": sept.chronicle.blocks.get_or_create(name="Rat")[0],
        "encounters": sept.chronicle.encounters.get_or_create(name="Rats")[0],
    }
    parts = route.replace("<slug:sheet>.<slug:format>", "roster.csv").split("/")
    for index, part in enumerate(parts):
        before = parts[index - 1]
        if part == "<slug:token>":
            purpose = {"set-up": "set_up", "invitations": "invitation"}.get(before, before)
            link = Link(
                purpose=purpose, chronicle=sept.chronicle, role="storyteller", user=teller.user
            )
            if purpose == "phone":
                link.maker = link.member = teller
            link.save()
            parts[index] = link.token
        elif part.startswith("<uuid"):
            parts[index] = str(subjects[before].uuid)
        elif part.startswith("<"):
            known = {"chronicle_id>": sept.chronicle.pk, "code>": ash.card.code, "key>": "gifts"}
            known |= {"name>": KEPT_BACKUP, "user_id>": teller.user_id, "link_id>": 1}
            parts[index] = str(known[part.partition(":")[2]])
    return "/" + "/".join(parts)
