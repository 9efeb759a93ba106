"""Turning changes in one chronicle into messages for its open pages. It runs in a thread."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from django.db import OperationalError

from larp.live.board import Board
from larp.live.fragments import Parts
from larp.live.messages import NOTHING_YET, Writer
from larp.live.serialized_change import SerializedChange
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.live.tap_keys import TapKeys
from larp.live.tonight_page import TonightPage
from larp.models import Card, Chronicle, Member
from larp.models.member import SignOut
from larp.play.transaction.committed_change import CommittedChange

logger = logging.getLogger(__name__)


class Listing(NamedTuple):
    """A staff page with filters of its own. It is told of a change, and fetches itself."""


# The tuples are quick to look up. Their lengths differ, so no two kinds are equal.
Page = Board | Sheet | Listing | TonightPage


class Watch(NamedTuple):
    """What a view has allowed someone to follow, and on whose authority."""

    chronicle_id: int
    page: Page
    member_id: int | None = None
    card_id: int | None = None
    # The hash by which her sign-in ends when her password changes.
    signed_in_with: str = ""
    # Which sign-in it is, whether by password or by card.
    sign_in: str = ""

    @property
    def grant(self) -> tuple[int | None, int | None]:
        return self.member_id, self.card_id


@dataclass
class Delivery:
    changes: dict[Page, bytes] = field(default_factory=dict)
    whole: dict[Page, bytes] = field(default_factory=dict)
    # It follows the change, and names the watcher's own taps.
    taps: dict[Watch, bytes] = field(default_factory=dict)
    # What each page shows once it has its message.
    drawn: dict[Page, Parts] = field(default_factory=dict)
    barred: set[Watch] = field(default_factory=set)
    # These could not be drawn, and have no message.
    failed: set[Page] = field(default_factory=set)

    def message(self, watch: Watch) -> bytes:
        """For a viewer who has her page already."""
        return self.changes.get(watch.page, b"") + self.taps.get(watch, b"")


class Feed:
    def __init__(self, chronicle_id: int) -> None:
        self.chronicle_id = chronicle_id
        # What the pages were last sent, and the revision that it showed.
        self.revision = -1
        self._sent: dict[Page, Parts] = {}
        self._snapshot: Snapshot | None = None
        self._failed: set[Page] = set()
        self._keys = TapKeys(chronicle_id)

    def refresh(
        self,
        watches: Collection[Watch],
        newcomers: Collection[Watch] = (),
        writes: Sequence[CommittedChange | SerializedChange] = (),
        at_least: int = 0,
        afresh: bool = False,
    ) -> Delivery:
        """Bring the pages to revision `at_least`: by `writes` alone if they get there.

        `afresh` says that the database may no longer hold what was read from it.
        """
        pages = {watch.page for watch in watches}
        failed = self._undrawable(list(self._failed & pages))
        # One that has recovered must be read, as a newcomer's is.
        if afresh or (self._failed & pages) - failed:
            self._snapshot = None
        draw = partial(self._draw, watches, newcomers, writes, at_least, afresh)
        try:
            delivery = draw(failed)
        except OperationalError:
            raise
        except Exception:
            if not (failed := self._undrawable(list(pages))):
                logger.exception("Could not follow a change. Reading everything again.")
            delivery = draw(failed)
        self._failed = failed
        return delivery

    def _chronicle(self) -> Chronicle | None:
        return Chronicle.objects.filter(pk=self.chronicle_id).first()

    def _undrawable(self, pages: Sequence[Page]) -> set[Page]:
        """Pages are read together, so those at fault are found by halving."""
        try:
            if pages and (chronicle := self._chronicle()):
                snapshot = Snapshot(chronicle, *_subjects(pages))
                for page in (each for each in pages if not isinstance(each, Listing)):
                    page.parts(snapshot)
        except OperationalError:
            raise
        except Exception:
            if len(pages) > 1:
                return self._undrawable(pages[::2]) | self._undrawable(pages[1::2])
            if pages[0] not in self._failed:
                logger.exception("Could not draw %s. Its viewers are not live.", pages[0])
            return set(pages)
        return set()

    def _draw(
        self,
        watches: Collection[Watch],
        newcomers: Collection[Watch],
        writes: Sequence[CommittedChange | SerializedChange],
        at_least: int,
        afresh: bool,
        failed: set[Page],
    ) -> Delivery:
        delivery, pages = Delivery(failed=failed), {watch.page for watch in watches} - failed
        # Kept out of `self` meanwhile, so that a failure halfway is followed by a full read.
        snapshot, self._snapshot = self._snapshot, None
        for each in sorted(writes, key=lambda each: each.since):
            if snapshot and each.since == snapshot.chronicle.revision:
                change = (
                    each.as_committed(snapshot.chronicle)
                    if isinstance(each, SerializedChange)
                    else each
                )
                self._keys.follow(change)
                snapshot.follow(change)
        if snapshot is None or newcomers or snapshot.chronicle.revision != at_least:
            chronicle = self._chronicle()
            if chronicle is None:
                return Delivery(barred=set(watches))
            afresh |= chronicle.revision < self.revision
            self._keys.read(self.revision, chronicle.revision, afresh)
            if snapshot and snapshot.chronicle.epoch == chronicle.epoch and not afresh:
                snapshot.catch_up(chronicle.revision)
                delivery.barred = _barred(newcomers)
            else:
                snapshot, delivery.barred = Snapshot(chronicle), _barred(watches)
            pages &= {watch.page for watch in watches if watch not in delivery.barred}
            snapshot.widen(*_subjects(pages))

        revision = snapshot.chronicle.revision
        sent, writer = delivery.drawn, Writer()
        for page in pages:
            if isinstance(page, Listing):
                delivery.whole[page] = f"event: changed\ndata: {revision}\n\n".encode()
                delivery.changes[page] = delivery.whole[page] if revision != self.revision else b""
            else:
                parts = sent[page] = page.parts(snapshot)
                unknown = afresh or page in self._failed
                shown = NOTHING_YET if unknown else self._sent.get(page, parts)
                delivery.changes[page] = writer.message(shown, parts)
        for page in {watch.page for watch in newcomers} & sent.keys():
            delivery.whole[page] = writer.message(NOTHING_YET, sent[page])
        if events := self._keys.take_events():
            for watch in watches:
                if watch.page in pages and (event := events.get(_member_of(watch, snapshot))):
                    delivery.taps[watch] = event
        self._snapshot, self._sent, self.revision = snapshot, sent, revision
        return delivery


def _member_of(watch: Watch, snapshot: Snapshot) -> int | None:
    """A card speaks as whoever plays its character now."""
    if watch.card_id and isinstance(watch.page, Sheet):
        return snapshot.characters[watch.page.character_id].player_id
    return watch.member_id


def _subjects(pages: Collection[Page]) -> tuple[list[int], list[int]]:
    """The ids of the boards' scenes, and of the sheets' characters."""
    return (
        [page.scene_id for page in pages if isinstance(page, Board)],
        [page.character_id for page in pages if isinstance(page, Sheet)],
    )


def _barred(watches: Collection[Watch]) -> set[Watch]:
    staff = Member.objects.staff().filter(pk__in={watch.member_id for watch in watches})
    cards = Card.objects.valid().filter(pk__in={watch.card_id for watch in watches})
    sign_outs = SignOut.objects.filter(sign_in__in={watch.sign_in for watch in watches})
    users = {member.pk: member.user for member in staff.select_related("user")}
    held, ended = set(cards.values_list("pk", flat=True)), {each.sign_in for each in sign_outs}

    def stands(watch: Watch) -> bool:
        if user := users.get(watch.member_id or 0):
            return user.still_trusts(watch.sign_in, watch.signed_in_with)
        return watch.card_id in held

    return {watch for watch in watches if watch.sign_in in ended or not stands(watch)}
