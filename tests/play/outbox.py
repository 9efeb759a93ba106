"""A phone with no signal, which stamps each tap with the round that it believes it is in."""

from uuid import uuid4

from tests.sept import fingerprint, form_of, text

TEN_MINUTES = 600_000
APART = 15_000


class Outbox:
    def __init__(self, sept, sender=None):
        self.sept, self.sender, self.taps = sept, sender or sept.storyteller, []
        self.fight, self.round = sept.moment.fight_and_round

    def tap(self, action, *targets, **values):
        age = TEN_MINUTES - APART * len(self.taps)
        stamp = {"key": uuid4().hex, "fight": self.fight, "round": self.round, "age": age}
        self.taps.append((action, targets, stamp | values))
        return stamp["key"]

    def next_round(self):
        self.tap("next_round")
        self.round += 1

    def arrives(self):
        """The replies, of which none may be a refusal."""
        replies = [self.sender.send(action, *on, **values) for action, on, values in self.taps]
        assert [text(reply) for reply in replies if "Scarbook-Saved" not in reply] == []
        return [text(reply) for reply in replies]

    def preview(self, **values):
        request = self.sept.chronicle.waiting.exclude(scene=None).latest("id").uuid
        how = values or {"open": 1}
        return text(self.sept.admin.send("settle_late", request=request, **how))

    def accept(self, shown, **values):
        given = form_of(shown) | {"previewed": fingerprint(shown)} | values
        del given["action"]
        return self.sept.admin.send("settle_late", **given)

    def settle(self, **values):
        reply = self.accept(self.preview(**values))
        assert "Scarbook-Saved" in reply, text(reply)
        return self.sept.chronicle.entries.latest("number")
