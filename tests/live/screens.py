"""Open pages that listen to a feed, with no server."""

from larp.live.feed import Feed
from larp.live.stream import GRANTED
from larp.play.transaction.committed_change import committed


def watch_of(person, route, *args):
    """What the stream's own view grants her."""
    granted = []
    person.get(person.sept.url(route, *args), **{"asgi.scope": {GRANTED: granted}})
    (watch,) = granted
    return watch


class Screens:
    def __init__(self, sept, capture, **more):
        self.sept, self.capture, self.feed = sept, capture, Feed(sept.chronicle.pk)
        self.watches = {
            "board": watch_of(sept.admin, "board_stream", sept.scene.uuid),
            "Ash": watch_of(sept.player, "sheet_stream", sept.find("Ash").uuid),
            "Brenna": watch_of(sept.rival, "sheet_stream", sept.find("Brenna").uuid),
            **more,
        }
        self.whole = self.feed.refresh(self.watches.values(), self.watches.values()).whole

    def after(self, act, *, from_another_process=False):
        writes = []

        def hear(change, **_):
            writes.append(change)

        committed.connect(hear)
        with self.capture(execute=True):
            act()
        self.sept.chronicle.refresh_from_db()
        revision = self.sept.chronicle.revision
        heard = [] if from_another_process else writes
        self.delivery = self.feed.refresh(self.watches.values(), (), heard, revision)
        changes = self.delivery.changes
        return {name: changes.get(w.page, b"").decode() for name, w in self.watches.items()}

    def barred_by(self, act):
        self.after(act, from_another_process=True)
        return {name for name, watch in self.watches.items() if watch in self.delivery.barred}
