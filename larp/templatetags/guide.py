"""The way back to a new chronicle's first steps."""

from django import template

from larp.live import tonight_guide
from larp.models import Chronicle

register = template.Library()


@register.inclusion_tag("chronicles/back_to_guide.html")
def back_to_guide(chronicle: Chronicle, named: bool = False) -> dict[str, object]:
    return {"chronicle": chronicle, "named": named, "shown": tonight_guide.is_needed(chronicle)}
