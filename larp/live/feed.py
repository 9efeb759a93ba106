"""Turning changes in one chronicle into messages for its open pages. It runs in a thread."""

from collections.abc import Collection
from dataclasses import dataclass, field

from larp.live.board import Board
from larp.live.fragments import Rows, Sections
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.models import Card, Chronicle, Member


@dataclass(frozen=True)
class Listing:
    """A staff page with filters of its own. It is told of a change, and fetches itself."""


Page = Board | Sheet | Listing


@dataclass(frozen=True)
class Watch:
    """What a view has allowed someone to follow, and on whose authority."""

    chronicle_id: int
    page: Page
    member_id: int | None = None
    card_id: int | None = None


@dataclass
class Delivery:
    changes: dict[Page, bytes] = field(default_factory=dict)
    whole: dict[Page, bytes] = field(default_factory=dict)
    barred: set[Watch] = field(default_factory=set)


class Feed:
    def __init__(self, chronicle_id: int) -> None:
        self.chronicle_id = chronicle_id
        self.snapshot: Snapshot | None = None
        self.sent: dict[Page, Sections] = {}

    def refresh(self, watches: Collection[Watch], newcomers: Collection[Watch]) -> Delivery:
        chronicle = Chronicle.objects.filter(pk=self.chronicle_id).first()
        if chronicle is None:
            return Delivery(barred=set(watches))
        delivery = Delivery()
        # Kept out of `self` meanwhile, so that a failure halfway is followed by a full read.
        snapshot, self.snapshot = self.snapshot, None
        changed = snapshot is None or snapshot.chronicle.revision != chronicle.revision
        if snapshot is None or newcomers or snapshot.chronicle.epoch != chronicle.epoch:
            delivery.barred = _barred(watches)
            pages = {watch.page for watch in watches}
            boards = [page.scene_id for page in pages if isinstance(page, Board)]
            sheets = [page.character_id for page in pages if isinstance(page, Sheet)]
            snapshot = Snapshot.read(chronicle, boards, sheets)
        elif changed:
            snapshot.catch_up(chronicle.revision)

        sent, wanted_whole = {}, {watch.page for watch in newcomers}
        for page in {watch.page for watch in watches}:
            if isinstance(page, Listing):
                delivery.whole[page] = f"event: changed\ndata: {chronicle.revision}\n\n".encode()
                delivery.changes[page] = delivery.whole[page] if changed else b""
                continue
            sent[page] = page.sections(snapshot)
            delivery.changes[page] = _message(self.sent.get(page, {}), sent[page])
            if page in wanted_whole:
                delivery.whole[page] = _message({}, sent[page])
        self.snapshot, self.sent = snapshot, sent
        return delivery


def _barred(watches: Collection[Watch]) -> set[Watch]:
    staff = Member.objects.staff().filter(pk__in={watch.member_id for watch in watches})
    cards = Card.objects.valid().filter(pk__in={watch.card_id for watch in watches})
    members, held = set(staff.values_list("pk", flat=True)), set(cards.values_list("pk", flat=True))
    return {each for each in watches if each.member_id not in members and each.card_id not in held}


def _message(old: Sections, new: Sections) -> bytes:
    """Nothing at all when nothing has changed, so that a hidden blow makes no sound."""
    html = "".join(_partials(name, old.get(name), rows) for name, rows in new.items())
    return f"data: {html}\n\n".encode() if html else b""


def _partials(section: str, old: Rows | None, new: Rows) -> str:
    if old is new:
        return ""
    if old is None or list(old) != list(new):
        return _partial(section, "innerMorph", "".join(new.values()))
    return "".join(_partial(id, "outerMorph", html) for id, html in new.items() if html != old[id])


def _partial(id: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{id}" hx-swap="{swap}">{html}</hx-partial>'
