from datetime import date, datetime
from uuid import UUID

import segno
from django import template
from django.templatetags.static import static
from django.utils.crypto import salted_hmac
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from larp.live import fragments
from larp.models import Chronicle, Role
from larp.security import sign_ins
from larp.server.module_imports import imported_by
from larp.text.data import as_data
from larp.text.names import by_name

register = template.Library()

register.filter("as_data", as_data)
register.filter("by_name", by_name)
register.filter("track", fragments.track)
register.filter("viewer", sign_ins.viewer_of)


@register.filter
def game_day(when: datetime, chronicle: Chronicle) -> date:
    return chronicle.day_of(when)


@register.filter
def role(key: str, chronicle: Chronicle) -> str:
    return chronicle.words.storyteller if key == Role.STORYTELLER else key


@register.filter
def hand_over_proof(uuid: UUID) -> str:
    """Only this viewer's own pages hold it, so a link that someone else made cannot."""
    return salted_hmac("hand-over", str(uuid), algorithm="sha256").hexdigest()[:32]


@register.filter
def hit_fields(chronicle: Chronicle) -> SafeString:
    """Where a hit names its damage, so that a page can pencil it in."""
    controls = chronicle.system.controls
    return as_data(
        {
            "action": controls.hit,
            "damage": [{"mark": mark, "fields": fields} for mark, fields in controls.damage],
            "fromPreset": [field.name for field in chronicle.weapon_list.fields],
        }
    )


@register.filter
def qr(address: str) -> SafeString:
    # Dark on white in every theme, since some cameras cannot read it inverted.
    code = segno.make(address, micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code")
    return mark_safe(svg)


@register.simple_tag
def module(name: str) -> SafeString:
    """Without the links, a browser would wait a round trip for each level of imports."""
    imports = ([static(each)] for each in imported_by(name))
    links = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    # Where the browser allows, no button is shown before it works.
    script = '<script type="module" src="{}" blocking="render"></script>{}'
    return format_html(script, static(name), links)
