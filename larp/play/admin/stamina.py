"""Adding to the house rule that lists the Stamina traits."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from larp.play.admin import chronicles
from larp.play.transaction.draft import Draft
from larp.security import rights
from larp.security.rights import Right
from larp.text import tally
from larp.text.fields import TallyField
from rules import Refusal


@rights.needs(Right.ADMINISTER)
def add_traits(draft: Draft, traits: Sequence[str]) -> None:
    """To the list as it stands under the lock, so that nobody else's addition is lost."""
    if not draft.system.stamina:
        raise Refusal("This system has no Stamina list.", code="unsupported")
    rule = draft.system.stamina.house_rule
    listed = getattr(draft.chronicle.house, rule.name)
    new = {name.casefold(): name for name in traits}
    for name in listed:
        new.pop(name.casefold(), None)
    if not new:
        raise Refusal("Tick at least one trait that is not on the Stamina list.", code="no_change")
    try:
        # It must stay a list that the settings page can save.
        longer = TallyField(most=rule.most).to_python(tally.write([*listed, *new.values()]))
    except ValidationError as error:
        raise Refusal(f"{rule.label}: {error.messages[0]}", code="invalid") from error
    chronicles.configure(draft, {}, {rule.name: longer})
    draft.entry.summary += f" Added: {', '.join(new.values())}."
