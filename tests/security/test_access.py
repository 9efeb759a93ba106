"""Every route, by every method, as everyone."""

import re
from copy import deepcopy
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from larp.backups import copies
from larp.live.feed import Feed
from larp.models import User
from larp.play.admin import chronicles
from tests.conftest import everything
from tests.live.screens import watch_of
from tests.security.routes import (
    FORMER_ADMINS,
    KEPT_BACKUP,
    ROLES,
    WHO_MAY,
    address,
    routes,
    visit,
)
from tests.sept import Person


def former_admin(sept, role):
    """She opens every stream and tries every link that she had, before the table is run."""
    user = User.objects.create(username="former")
    member = sept.chronicle.members.create(user=user, name="Former", role="admin")
    her = Person(sept, user)
    imported = sept.chronicle.members.create(name="Imported", role="admin")
    sept.chronicle.links.create(purpose="invitation", role="admin")
    for maker in (her, sept.admin):
        maker.post(sept.url("members"), {"role": "admin"})
        maker.post(sept.url("members"), {"member": imported.uuid})
    seen = re.findall(r"/invitations/[\w-]{20,}/", her.reads("members"))
    watches = {
        watch_of(her, "chronicle_stream"),
        watch_of(her, "board_stream", sept.scene.uuid),
        watch_of(her, "character_stream", sept.find("Ash").uuid),
    }
    feed = Feed(sept.chronicle.pk)
    assert not feed.refresh(watches, watches).barred

    sept.admin.post(sept.url("set_role", member.uuid), {"role": role})
    barred = feed.refresh(watches, at_least=feed.revision + 1).barred
    assert barred == (set() if role else watches)
    assert [her.post(link).status_code for link in seen] == [404] * 3
    return her


def test_every_route_is_in_the_table():
    assert set(routes()) == set(WHO_MAY)


@pytest.mark.parametrize("role", ROLES)
def test_each_route_lets_in_only_those_it_is_for(sept, role, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    # The cache is not rolled back with the database.
    settings.SESSION_CACHE_ALIAS = "none"
    copies.folder().mkdir()
    (copies.folder() / KEPT_BACKUP).touch()
    outsider = User.objects.create(username="outsider")
    chronicles.found(outsider, "minds_eye", name="Elsewhere")
    sept.outsider, sept.operator = (
        Person(sept, outsider),
        Person(sept, User.objects.create_superuser("op")),
    )
    visit(sept)
    if role in FORMER_ADMINS:
        setattr(sept, role, former_admin(sept, FORMER_ADMINS[role]))
    scar, cookies = sept.rage_heal(), getattr(sept, role).cookies
    command = {"action": "hit", "preset": "Fist", "target": sept.find("Ash").uuid}

    report = {"kind": "phone", "page": "open", "unsent": 0, "reported_at": 1}

    wrong, client, entries = [], Client(), sept.entries
    for route, allowed in WHO_MAY.items():
        let_in, url = set(), address(sept, route, scar)
        for method in (
            "get",
            "post",
            "delete",
            *(("head", "put", "patch", "options") * everything()),
        ):
            with transaction.atomic():
                client.cookies = deepcopy(cookies)
                data = (
                    command | {"key": uuid4().hex} if re.search("commands|dialogs", route) else {}
                )
                data |= report if route.endswith("devices/") else {}
                response = getattr(client, method)(url, data, secure=True)
                # Reading a download to its end closes its file.
                b"".join(response)
                to_sign_in = response.get("Location", "").startswith(
                    (reverse("sign_in"), "/admin/login/")
                )
                if response.status_code < 400 and not to_sign_in:
                    let_in.add(method)
                elif response.status_code not in (302, 403, 405) or sept.entries != entries:
                    wrong.append((route, method, response.status_code))
                transaction.set_rollback(True)
        if bool(let_in) != (role in allowed):
            wrong.append((route, sorted(let_in)))
    assert wrong == []
