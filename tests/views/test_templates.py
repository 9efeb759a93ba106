"""The guard itself: in the tests, a template that would print nothing by mistake fails."""

import pytest
from django.template import engines

from tests.exchange.importing import upload
from tests.strict_settings import MissingVariable


@pytest.mark.parametrize(
    "source",
    [
        "{{ absent }}",
        "{{ name.absent }}",
        "{{ absent|default:'none' }}",
        "{% url 'chronicle' absent as address %}",
        "{% with other=absent %}{% endwith %}",
        "{{ name.center }}",
        "{{ name.center|lower }}",
        "{% if name.center %}{% endif %}",
        "{% for each in name.center %}{% endfor %}",
    ],
)
def test_a_missing_variable_or_a_method_that_needs_arguments_fails(source):
    with pytest.raises(MissingVariable):
        engines["django"].from_string(source).render({"name": "Ash"})


def test_an_import_preview_counts_each_characters_powers_by_her_own_word(sept):
    rows = "Name,Kind,Gifts,Disciplines\nRook,Werewolf,Razor Claws; Resist Pain,\n"
    preview = upload(sept, rows + "Dee,Vampire,,Fortitude")
    assert ">2 Gifts<" in preview
    assert ">1 Discipline (no figures for Fortitude)<" in preview
