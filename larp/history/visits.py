"""Papers and returns that wait for someone, and the story that a return tells."""

from django.db.models import Exists, F, OuterRef, QuerySet

from larp.history import story
from larp.models import (
    BattleScar,
    Chronicle,
    EntryKind,
    Member,
    Papers,
    Stay,
    Step,
)
from larp.play.visits import documents
from larp.play.visits.leaving import changed_since_sending, is_outdated
from rules.core.travel import ComeHome

BRINGING_IN = (EntryKind.SHEET, EntryKind.CORRECTION)


def sent_to(chronicle: Chronicle) -> QuerySet[Stay]:
    """By other chronicles of this installation."""
    sent = Stay.objects.filter(papers_id__in=chronicle.papers.values("uuid"), edition__gt=0)
    return sent.select_related("character", "chronicle").order_by("id")


def waiting_for(chronicle: Chronicle) -> list[Stay]:
    """One that was brought in and undone does not ask again."""
    if not (sent := list(sent_to(chronicle).defer("sent", "old_scars"))):
        return []
    travellers = chronicle.papers.values("character")
    steps = Step.objects.filter(character__in=travellers, entry__kind__in=BRINGING_IN)
    commands = steps.filter(command__verb=ComeHome.verb).values_list("command", flat=True)
    seen = {(each["data"]["stay"], each["data"]["edition"]) for each in commands if each}
    return [stay for stay in sent if (str(stay.uuid), stay.edition) not in seen]


def within_reach(member: Member) -> QuerySet[Papers]:
    """Those from her other chronicles that nobody has used yet, newest first."""
    hers = Member.objects.staff().filter(user=member.user_id).exclude(pk=member.pk)
    alike = hers.filter(chronicle__system_key=member.chronicle.system_key).values("chronicle")
    used = Stay.objects.exclude(papers_id=None).values("papers_id")
    unused = Papers.objects.filter(chronicle__in=alike).exclude(uuid__in=used)
    return unused.select_related("character", "chronicle", "entry").order_by("-id")


def to_hand_over(chronicle: Chronicle) -> QuerySet[Stay]:
    """A home on this installation has its return at once."""
    home_is_here = Exists(Papers.objects.filter(uuid=OuterRef("papers_id")))
    stays = chronicle.stays.filter(~home_is_here, to_hand_over=True)
    return stays.select_related("character", "sending").order_by("id")


def outdated(chronicle: Chronicle) -> list[Stay]:
    """Those whose guests have gone home, and are owed a corrected return."""
    latest = chronicle.stays.filter(character__stay=F("uuid"), character__guest=True)
    gone = latest.filter(changed_since_sending(), character__retired=True)
    return [
        stay
        for stay in gone.select_related("character").order_by("id")
        if is_outdated(stay, story_of)
    ]


def story_of(scar: BattleScar) -> list[str]:
    told = [f"In “{scar.scene}”."] if scar.scene else []
    for line in story.blows(scar, staff=False):
        if what := " ".join(each.what for each in line.tellings if not each.struck):
            told.append(f"{line.round.capitalize()}: {what}" if line.round else what)
    return [line[: documents.LONGEST_LINE] for line in told]
