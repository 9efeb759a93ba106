"""Turning changes in one chronicle into messages for its open pages. It runs in a thread."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from larp.live.board import Board
from larp.live.fragments import Rows, Sections
from larp.live.sheet import Sheet
from larp.live.snapshot import Snapshot
from larp.models import Card, Chronicle, Member
from larp.play.draft import Draft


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
        self._sent: dict[Page, Sections] = {}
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
            chronicle = Chronicle.objects.filter(pk=self.chronicle_id).first()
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
        sent: dict[Page, Sections] = {}
        wanted_whole, writer = {watch.page for watch in newcomers}, _Writer()
        for page in pages:
            if isinstance(page, Listing):
                delivery.whole[page] = f"event: changed\ndata: {revision}\n\n".encode()
                delivery.changes[page] = delivery.whole[page] if revision != self.revision else b""
                continue
            sent[page] = page.sections(snapshot)
            delivery.changes[page] = writer.message(self._sent.get(page, {}), sent[page])
            if page in wanted_whole:
                delivery.whole[page] = writer.message({}, sent[page])
        self._snapshot, self._sent, self.revision = snapshot, sent, revision
        return delivery


def _barred(watches: Collection[Watch]) -> set[Watch]:
    staff = Member.objects.staff().filter(pk__in={watch.member_id for watch in watches})
    cards = Card.objects.valid().filter(pk__in={watch.card_id for watch in watches})
    members, held = set(staff.values_list("pk", flat=True)), set(cards.values_list("pk", flat=True))
    return {each for each in watches if each.member_id not in members and each.card_id not in held}


class _Writer:
    """A section that many pages share, such as the players' view of the cast, is written once."""

    def __init__(self) -> None:
        self._written: dict[tuple[int, int], bytes] = {}

    def message(self, old: Sections, new: Sections) -> bytes:
        """Nothing at all when nothing has changed, so that a hidden blow makes no sound."""
        parts = []
        for name, rows in new.items():
            was = old.get(name)
            if was is not rows:
                pair = id(was), id(rows)
                if pair not in self._written:
                    self._written[pair] = _partials(name, was, rows).encode()
                parts.append(self._written[pair])
        html = b"".join(parts)
        return b"data: %b\n\n" % html if html else b""


def _partials(section: str, old: Rows | None, new: Rows) -> str:
    if old is None or list(old) != list(new):
        return _partial(section, "innerMorph", "".join(new.values()))
    return "".join(_partial(id, "outerMorph", html) for id, html in new.items() if html != old[id])


def _partial(id: str, swap: str, html: str) -> str:
    return f'<hx-partial hx-target="#{id}" hx-swap="{swap}">{html}</hx-partial>'
