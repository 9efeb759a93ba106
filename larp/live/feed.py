"""Turning changes in one chronicle into messages for its open pages. It runs in a thread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from larp.live.board import Board
from larp.live.fragments import Parts
from larp.live.messages import NOTHING_YET, Writer
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.models import Card, Chronicle, Member
from larp.models.direct import fetch
from larp.play.draft import Draft


class Listing(NamedTuple):
    """A staff page with filters of its own. It is told of a change, and fetches itself."""


# Tuples, since a hit looks up every open page. Their lengths differ, so no two kinds are equal.
Page = Board | Sheet | Listing


class Watch(NamedTuple):
    """What a view has allowed someone to follow, and on whose authority."""

    chronicle_id: int
    page: Page
    member_id: int | None = None
    card_id: int | None = None
    # The hash by which her sign-in ends when her password changes.
    signed_in_with: str = ""

    @property
    def grant(self) -> tuple[int | None, int | None]:
        return self.member_id, self.card_id


@dataclass
class Delivery:
    changes: dict[Page, bytes] = field(default_factory=dict)
    whole: dict[Page, bytes] = field(default_factory=dict)
    barred: set[Watch] = field(default_factory=set)


class Feed:
    def __init__(self, chronicle_id: int) -> None:
        self.chronicle_id = chronicle_id
        # What the pages were last sent, and the revision that it showed.
        self.revision = -1
        self._sent: dict[Page, Parts] = {}
        self._snapshot: Snapshot | None = None

    def refresh(
        self,
        watches: Collection[Watch],
        newcomers: Collection[Watch] = (),
        drafts: Sequence[Draft] = (),
        at_least: int = 0,
    ) -> Delivery:
        """Bring the pages to revision `at_least`: by this process's `drafts` if they get there."""
        delivery, pages = Delivery(), {watch.page for watch in watches}
        # Kept out of `self` meanwhile, so that a failure halfway is followed by a full read.
        snapshot, self._snapshot = self._snapshot, None
        for draft in sorted(drafts, key=lambda draft: draft.chronicle.revision):
            if snapshot:
                snapshot.follow(draft)
        if snapshot is None or newcomers or snapshot.chronicle.revision < at_least:
            chronicle = fetch(Chronicle, id=self.chronicle_id)
            if chronicle is None:
                return Delivery(barred=set(watches))
            if snapshot and snapshot.chronicle.epoch == chronicle.epoch:
                snapshot.catch_up(chronicle.revision)
                delivery.barred = _barred(newcomers)
            else:
                snapshot, delivery.barred = Snapshot(chronicle), _barred(watches)
            boards = [page.scene_id for page in pages if isinstance(page, Board)]
            snapshot.widen(boards, [page.character_id for page in pages if isinstance(page, Sheet)])

        revision = snapshot.chronicle.revision
        sent: dict[Page, Parts] = {}
        writer = Writer()
        for page in pages:
            if isinstance(page, Listing):
                delivery.whole[page] = f"event: changed\ndata: {revision}\n\n".encode()
                delivery.changes[page] = delivery.whole[page] if revision != self.revision else b""
            else:
                parts = sent[page] = page.parts(snapshot)
                delivery.changes[page] = writer.message(self._sent.get(page, parts), parts)
        for page in {watch.page for watch in newcomers} & sent.keys():
            delivery.whole[page] = writer.message(NOTHING_YET, sent[page])
        self._snapshot, self._sent, self.revision = snapshot, sent, revision
        return delivery


def _barred(watches: Collection[Watch]) -> set[Watch]:
    staff = Member.objects.staff().filter(pk__in={watch.member_id for watch in watches})
    cards = Card.objects.valid().filter(pk__in={watch.card_id for watch in watches})
    signed_in = {
        (member.pk, member.user.get_session_auth_hash())
        for member in staff.select_related("user")
        if member.user
    }
    held = set(cards.values_list("pk", flat=True))
    return {
        each
        for each in watches
        if (each.member_id, each.signed_in_with) not in signed_in and each.card_id not in held
    }
