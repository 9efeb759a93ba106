import re
from pathlib import Path

import pytest
from django.conf import settings

SCRIPTS = sorted(Path(settings.STATICFILES_DIRS[0]).glob("*.js"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_no_script_nests_templates_which_the_minifier_would_misread(script):
    templates = re.findall(r"`[^`]*`", script.read_text(encoding="utf-8"))
    assert [each for each in templates if each.count("{") != each.count("}")] == []
