"""What comes with every command."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.utils import timezone

# A tap that is older than this when it is read did not go at its first try.
PROMPT = timedelta(seconds=1)


def new_key() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Envelope:
    chronicle_id: int
    # None from the shell, which may do anything.
    member_id: int | None
    # Made by the sender. A key applies once, however often it arrives.
    key: str = field(default_factory=new_key)
    # What the sender was looking at.
    scene: UUID | None = None
    fight: int | None = None
    round: int | None = None
    question: str = ""
    made_at: datetime | None = None
    # An overruling, which needs a reason.
    anyway: bool = False
    reason: str = ""
    # For a correction: the fingerprint of the preview that the sender accepts.
    previewed: str = ""

    @property
    def delayed(self) -> bool:
        return self.made_at is not None and timezone.now() - self.made_at > PROMPT
