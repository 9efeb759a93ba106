"""A keeper's Grapevine file for the sept, and the scars that go into it."""

from functools import partial

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from larp.exchange.grapevine import updating
from larp.play.scars import scar_edits
from tests.play.scar_pages import judge
from tests.sept import form_of, text

NO_FEATURES = '<traitlist name="Features" abc="yes" atomic="yes" display="5"/>'
FILE = f"""\
<?xml version="1.0"?>
<grapevine version="3">
  <!-- <werewolf name="Ash" tempglory="9"/> -->
  <vampire name="Landlord" aura="Cold" aura="+1"/>
  <werewolf name="Ash" breed="Homid" rage="4" willpower="3" tempglory="1" status="Active">
    {NO_FEATURES}
    <notes>
      <![CDATA[Keeps <traitlist name="Features"/> & more]]>
    </notes>
  </werewolf>
  <mortal name="Marta" association="Kinfolk" willpower="3"/>
</grapevine>
"""


def with_traits(*traits, glory=1, file=FILE):
    lines = "".join(f"\n      {trait}" for trait in traits)
    features = f"{NO_FEATURES[:-2]}>{lines}\n    </traitlist>"
    return file.replace(NO_FEATURES, features).replace('tempglory="1"', f'tempglory="{glory}"')


def trait(scar, name="Missing eye", glory=2):
    return f'<trait name="Scar: {name}" note="Glory {glory}, Scarbook {scar.uuid}"/>'


def gains(sept, name="Missing eye", who="Ash", approved=True, **more):
    columns = {"grade": "major", "name": name, "glory": 2, **more}
    bearer = sept.find(who)
    sept.write(
        partial(scar_edits.add_by_hand, character=bearer.uuid, when=timezone.now(), columns=columns)
    )
    scar = bearer.scars.latest("id")
    if approved:
        judge(sept.admin, scar, "approve")
    return scar


def dies(sept, name, reason="Crushed"):
    sept.storyteller.does("kill", name, reason=reason)
    sept.storyteller.does("confirm_death", name, sure="on")


def updated(sept, file=FILE):
    """The copy, and what the keeper is told by section. Doing it again must change nothing."""
    is_text = isinstance(file, str)
    update = updating.update(sept.chronicle, file.encode() if is_text else file)
    assert updating.update(sept.chronicle, update.copy).copy == update.copy
    told = {
        section.name: " ".join(f"{who}: {what}" for who, what in lines)
        for section, lines in update.sections
    }
    return update.copy.decode() if is_text else update.copy, told


def previews(sept, file, who=None):
    upload = SimpleUploadedFile("sept.gv3", file.encode() if isinstance(file, str) else file)
    reply = (who or sept.storyteller).post(sept.url("master_file"), {"file": upload}, follow=True)
    return text(reply)


def downloads(sept, page):
    return sept.storyteller.post(sept.url("master_file"), form_of(page))
