from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache, cached_property

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.urls import reverse

from larp.models.append_only import AppendOnly
from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from larp.models.journal import Entry
from larp.models.member import Member, Role
from larp.models.scene import Scene
from rules.core import codec
from rules.core.outcome import Claim

# A death is listed and reviewed like a scar, so it is one of these rows, with this grade.
DEATH = "death"
# The cause of a scar that no entry of play gave.
BY_HAND = "by_hand"
# That of one which another chronicle recorded by hand.
ON_A_VISIT = "visit"
# That of one from a fight that was run on paper, in every system.
ON_PAPER = "paper"
# How the origin of one that was read from a file begins.
FROM_A_FILE = "import/"
# The cause that is shown for such a one, though it is stored as by hand.
IMPORTED = "imported"
STANDS = Q(vanished=False, voided=False)


class Review(models.TextChoices):
    PENDING = "pending", "To review"
    QUERIED = "queried", "Queried"
    APPROVED = "approved", "Approved"


# The states of review that are not stored as such.
REPLIED, VOIDED = "replied", "voided"


@cache
def has_reply() -> Q:
    """A reply waits for an admin, whatever the scar's review.

    On an open query it is that of anyone but the admin who asked. Otherwise it is no admin's.
    """
    kind = ScarEdit.Kind
    said = ScarEdit.objects.filter(scar=OuterRef("scar"))
    answers = (kind.QUERIED, kind.REPLIED, kind.APPROVED, kind.VOIDED)
    answered = Exists(said.filter(kind__in=answers, pk__gt=OuterRef("pk")))
    asker = Subquery(said.filter(kind=kind.QUERIED).order_by("-id").values("entry__member")[:1])
    is_open = Q(scar__review=Review.QUERIED, scar__voided=False, scar__vanished=False)
    by_an_admin = (is_open & Q(entry__member=asker)) | (
        ~is_open & Q(entry__member__role=Role.ADMIN)
    )
    waiting = ScarEdit.objects.filter(~answered, kind=kind.REPLIED).exclude(by_an_admin)
    return Q(pk__in=waiting.values("scar"))


@cache
def review_states() -> Mapping[str, tuple[str, Q]]:
    """Each with its label, and the scars that are in it. A reply may wait on a scar in any."""
    replied = has_reply()
    return {
        Review.PENDING: (Review.PENDING.label, STANDS & Q(review=Review.PENDING)),
        Review.QUERIED: (Review.QUERIED.label, STANDS & Q(review=Review.QUERIED) & ~replied),
        REPLIED: (REPLIED.title(), replied),
        Review.APPROVED: (Review.APPROVED.label, STANDS & Q(review=Review.APPROVED)),
        VOIDED: (VOIDED.title(), ~STANDS),
    }


class Scars(models.QuerySet["BattleScar"]):
    def standing(self) -> "Scars":
        return self.filter(STANDS)

    def borne(self) -> "Scars":
        """Those that mark their characters now, reviewed or not."""
        return self.standing().filter(healed=False).exclude(grade=DEATH)

    def queried(self) -> "Scars":
        """An admin waits for a reply."""
        return self.filter(review_states()[Review.QUERIED][1])

    def replied(self) -> "Scars":
        """A reply waits for an admin."""
        return self.filter(review_states()[REPLIED][1])

    def to_review(self) -> "Scars":
        """All that an admin could approve now, or has a reply to read on, oldest first."""
        pending = review_states()[Review.PENDING][1] & ~Q(grade="")
        return self.filter(pending | review_states()[REPLIED][1]).order_by("gained_at", "id")


class BattleScar(InChronicle):
    """Only a ScarLedger writes these rows, and it keeps every change."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="scars")
    character = models.ForeignKey(Character, models.CASCADE, related_name="scars")
    # With the character and the cause, this identifies the scar through any correction.
    origin = models.CharField(max_length=80)
    cause = models.CharField(max_length=30)
    scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="scars")
    gained_at = models.DateTimeField()
    # The chronicle's revision when it last changed, so that a review is of what was seen.
    revision = models.PositiveBigIntegerField(default=0)

    # What her history says. The grade is empty while the scar is owed.
    played_grade = models.CharField(max_length=30, blank=True)
    chop = models.CharField(max_length=30, blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    last_entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    recorded_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # Whoever on the staff entered it, or else started its scene.
    storyteller = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    own_chop = models.BooleanField(default=False)
    overruled = models.BooleanField(default=False)
    revived = models.BooleanField(default=False)
    # A correction took away what caused it.
    vanished = models.BooleanField(default=False)
    # For one that came home with her: from which chronicle, and all that it said.
    gained_in = models.CharField(max_length=80, blank=True)
    stored_claim = DocumentField(null=True)

    # What people say.
    grade = models.CharField(max_length=30, blank=True)
    name = models.CharField(max_length=80, blank=True)
    description = models.TextField(blank=True)
    effect = models.TextField(blank=True)
    # The effect's figure, if it has one.
    traits_down = models.PositiveSmallIntegerField(null=True)
    category = models.CharField(max_length=20, blank=True)
    applies_when = models.CharField(max_length=80, blank=True)
    glory = models.PositiveSmallIntegerField(null=True)
    proposed_name = models.CharField(max_length=80, blank=True)
    proposed_description = models.TextField(blank=True)
    healed = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    review = models.CharField(max_length=10, choices=Review, default=Review.PENDING)
    self_approved = models.BooleanField(default=False)

    objects = Scars.as_manager()

    # Only a row that staff are shown has it: see `scar_rows.with_paper_fight`.
    paper_fight = ""

    class Meta(InChronicle.Meta):
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(fields=["character", "origin", "cause"], name="scar_identity"),
        ]
        indexes = [models.Index(fields=["chronicle", "gained_at"])]

    def __str__(self) -> str:
        return self.name or ("Death" if self.is_death else f"Unnamed {self.chronicle.words.scar}")

    def get_absolute_url(self) -> str:
        return reverse("scar", args=[self.chronicle_id, self.uuid])

    @property
    def day(self) -> date:
        return self.chronicle.day_of(self.gained_at)

    @property
    def is_death(self) -> bool:
        return self.grade == DEATH

    @property
    def stands(self) -> bool:
        return not (self.vanished or self.voided)

    @property
    def is_borne(self) -> bool:
        return self.stands and not (self.healed or self.is_death)

    @property
    def is_imported(self) -> bool:
        return self.origin.startswith(FROM_A_FILE)

    @property
    def earned_glory(self) -> int:
        """It counts once the scar is approved, and goes with the scar."""
        return (self.glory or 0) if self.is_borne and self.review == Review.APPROVED else 0

    @property
    def glory_in_words(self) -> str:
        if not (self.glory and self.is_borne):
            return ""
        return f"{self.glory} Glory" + ("" if self.earned_glory else " once approved")

    @property
    def claim(self) -> Claim | None:
        return codec.load(self.stored_claim, Claim) if self.stored_claim else None

    @property
    def hosts_id(self) -> str:
        """For one gained away: its UUID there, which follows that of the stay in its origin."""
        return self.origin.partition("/")[2] if self.gained_in else ""

    @property
    def ids(self) -> tuple[str, ...]:
        """Those by which a file may know it."""
        return tuple(filter(None, [str(self.uuid), self.hosts_id]))

    @property
    def where(self) -> str:
        return f"Away, in {self.gained_in}" if self.gained_in else str(self.scene or "")

    @property
    def token(self) -> str:
        """Names it, as it now is, in a review form."""
        return f"{self.chronicle_id}:{self.uuid}:{self.revision}"

    @property
    def has_proposal(self) -> bool:
        return bool(self.proposed_name or self.proposed_description)

    @property
    def wants_a_name(self) -> bool:
        """It is new, and nobody has named it."""
        is_new = self.cause != BY_HAND and self.review == Review.PENDING
        return is_new and self.grade not in ("", DEATH) and not (self.name or self.healed)

    @property
    def grade_label(self) -> str:
        ungraded = owed_label(self.chronicle) if self.stands else "Not graded"
        return grade_labels(self.chronicle).get(self.grade, ungraded)

    @property
    def grade_if_any(self) -> str:
        """Its label, for a sentence that can do without one."""
        is_ungraded = self.grade and self.grade == self.chronicle.system.scars.ungraded
        return "" if is_ungraded else self.grade_label

    @property
    def cause_label(self) -> str:
        return IMPORTED.title() if self.is_imported else cause_labels(self.chronicle)[self.cause]

    @cached_property
    def replied(self) -> bool:
        """A list sets this for all its rows at once."""
        return BattleScar.objects.filter(has_reply(), pk=self.pk).exists()

    @property
    def is_decided(self) -> bool:
        return self.review == Review.APPROVED or not self.stands

    @property
    def awaits_reply(self) -> bool:
        return self.stands and self.review == Review.QUERIED and not self.replied

    @property
    def review_label(self) -> str:
        if not self.stands:
            return VOIDED.title()
        is_answered = self.review == Review.QUERIED and self.replied
        return REPLIED.title() if is_answered else Review(self.review).label

    @property
    def whose_turn(self) -> str:
        if self.awaits_reply:
            return f"Player’s or {self.chronicle.words.storyteller}’s turn"
        if not self.replied:
            return ""
        return "Admin’s turn" if self.review_label == REPLIED.title() else "A reply awaits an admin"


def glory_from(scars: Iterable[BattleScar]) -> int:
    return sum(scar.earned_glory for scar in scars)


def grade_labels(chronicle: Chronicle) -> dict[str, str]:
    return {**chronicle.system.scars.grades, DEATH: "Death"}


def grades_in_use(chronicle: Chronicle) -> dict[str, str]:
    """Those that its house rules give, and any other that one of its scars has."""
    rules = chronicle.system.scars
    used = set(rules.grades_under(chronicle.house))
    if len(used) < len(rules.grades):
        used |= set(chronicle.scars.values_list("grade", flat=True).distinct())
    return {grade: label for grade, label in rules.grades.items() if grade in used}


def is_graded(chronicle: Chronicle) -> bool:
    """False where scars are only named, and none has a grade or waits for one."""
    rules = chronicle.system.scars
    graded = chronicle.scars.exclude(grade__in=(rules.ungraded, DEATH))
    return not rules.only_named(chronicle.house) or graded.exists()


def has_chops(chronicle: Chronicle) -> bool:
    rules = chronicle.system.scars
    chopped = chronicle.scars.filter(~Q(chop="") | Q(grade=""))
    return rules.by_chop and (not rules.only_named(chronicle.house) or chopped.exists())


def owed_label(*chronicles: Chronicle) -> str:
    return "Chop owed" if all(each.system.scars.by_chop for each in chronicles) else "Owed"


def cause_labels(chronicle: Chronicle) -> dict[str, str]:
    system = chronicle.system
    by_hand = {BY_HAND: "From before Scarbook", ON_A_VISIT: "Recorded by a host"}
    return {**system.scars.causes, **by_hand, **system.scars.death_causes}


def causes_shown(chronicle: Chronicle) -> dict[str, tuple[str, Q]]:
    """Each with its label, and the scars that show it."""
    imported = Q(origin__startswith=FROM_A_FILE)
    stored = {k: (label, Q(cause=k) & ~imported) for k, label in cause_labels(chronicle).items()}
    return stored | {IMPORTED: (IMPORTED.title(), imported)}


class ScarEdit(AppendOnly):
    """One change to a scar, or one remark on it. Its entry says who made it, when and why."""

    class Kind(models.TextChoices):
        PLAYED = "played", "Recorded in play"
        CORRECTED = "corrected", "Changed by a correction"
        ADDED = "added", "Added by hand"
        AMENDED = "amended", "Amended"
        PROPOSED = "proposed", "Proposed"
        HEALED = "healed", "Healed"
        VOIDED = "voided", "Voided"
        RESTORED = "restored", "Restored"
        APPROVED = "approved", "Approved"
        QUERIED = "queried", "Queried"
        REPLIED = "replied", "Replied"

    # These leave the scar itself as it was.
    ONLY_TALK = (Kind.PROPOSED, Kind.APPROVED, Kind.QUERIED, Kind.REPLIED)

    scar = models.ForeignKey(BattleScar, models.CASCADE, related_name="edits")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # {column: [before, after]}
    changes = DocumentField()
    # A query or a reply. Unlike an entry's reason, the scar's player reads it too.
    remark = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.scar}"
