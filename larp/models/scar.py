from django.db import models
from django.urls import reverse

from larp.models.append_only import AppendOnly
from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from larp.models.journal import Entry
from larp.models.member import Member
from larp.models.scene import Scene

# A death is listed and reviewed like a scar, so it is one of these rows, with this grade.
DEATH = "death"
# The cause of a scar that no entry of play gave.
BY_HAND = "by_hand"


class Review(models.TextChoices):
    PENDING = "pending", "To review"
    QUERIED = "queried", "Queried"
    APPROVED = "approved", "Approved"


class Scars(models.QuerySet["BattleScar"]):
    def standing(self) -> "Scars":
        return self.filter(vanished=False, voided=False)

    def queried(self) -> "Scars":
        return self.standing().filter(review=Review.QUERIED)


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

    # What people say.
    grade = models.CharField(max_length=30, blank=True)
    name = models.CharField(max_length=80, blank=True)
    description = models.TextField(blank=True)
    effect = models.TextField(blank=True)
    glory = models.PositiveSmallIntegerField(null=True)
    proposed_name = models.CharField(max_length=80, blank=True)
    proposed_description = models.TextField(blank=True)
    healed = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    review = models.CharField(max_length=10, choices=Review, default=Review.PENDING)
    self_approved = models.BooleanField(default=False)

    objects = Scars.as_manager()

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
    def is_death(self) -> bool:
        return self.grade == DEATH

    @property
    def stands(self) -> bool:
        return not (self.vanished or self.voided)

    @property
    def token(self) -> str:
        """Names it, as it now is, in a review form."""
        return f"{self.chronicle_id}:{self.uuid}:{self.revision}"

    @property
    def has_proposal(self) -> bool:
        return bool(self.proposed_name or self.proposed_description)

    @property
    def grade_label(self) -> str:
        ungraded = owed_label(self.chronicle) if self.stands else "Not graded"
        return grade_labels(self.chronicle).get(self.grade, ungraded)

    @property
    def cause_label(self) -> str:
        return cause_labels(self.chronicle)[self.cause]

    @property
    def review_label(self) -> str:
        return Review(self.review).label if self.stands else "Voided"


def grade_labels(chronicle: Chronicle) -> dict[str, str]:
    return {**chronicle.system.scar_grades, DEATH: "Death"}


def owed_label(*chronicles: Chronicle) -> str:
    return "Chop owed" if all(each.system.scars_by_chop for each in chronicles) else "Owed"


def cause_labels(chronicle: Chronicle) -> dict[str, str]:
    system = chronicle.system
    return {**system.scar_causes, BY_HAND: "From before Scarbook", **system.death_causes}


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

    scar = models.ForeignKey(BattleScar, models.CASCADE, related_name="edits")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # {column: [before, after]}
    changes = DocumentField()
    # A query or a reply. Unlike an entry's reason, the scar's player reads it too.
    remark = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.scar}"
