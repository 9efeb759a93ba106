import pytest

from larp.taps.form import TapForm
from larp.taps.registry import TAPS
from larp.taps.submission import EnvelopeForm
from rules import SYSTEMS

# An input called "form" hides its form's own `form` property, which htmx reads.
TAKEN = {
    *EnvelopeForm.base_fields,
    *TapForm.base_fields,
    "do",
    "open",
    "preset",
    "seat",
    "form",
}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_no_action_or_field_has_a_name_that_the_endpoint_uses(system):
    for kind in system.sheets.kinds:
        actions = system.actions(system.new_state(kind.sheet), system.house_type())
        assert not {action.key for action in actions} & set(TAPS)
        assert not {field.name for action in actions for field in action.fields} & TAKEN
