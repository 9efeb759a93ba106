"""Every size of text on a screen comes from one small scale."""

import re
from pathlib import Path

STYLES = Path(__file__).parents[2] / "static" / "css"
SCALE = dict(re.findall(r"(--font-\w+): ([\d.]+)rem;", (STYLES / "base.css").read_text()))


def test_the_scale_has_six_sizes_and_none_under_12px() -> None:
    assert len(SCALE) == 6
    assert min(float(rem) for rem in SCALE.values()) * 16 >= 12


def test_no_style_for_the_screen_has_a_size_of_its_own() -> None:
    strays = []
    for path in sorted(STYLES.glob("*.css")):
        # A crowded cast is printed smaller, to fit one page.
        for_screen = path.read_text().partition("@media print")[0]
        for value in re.findall(r"\bfont(?:-size)?:\s+([^;]+);", for_screen):
            sizes = re.findall(r"--font-\w+", value)
            if value not in ("inherit", "0") and not (sizes and set(sizes) <= set(SCALE)):
                strays.append((path.name, value))
    assert strays == []
