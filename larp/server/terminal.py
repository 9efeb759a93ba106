"""A QR code in a terminal."""

from io import StringIO

import segno

# The blocks are the code's light squares. No theme changes these two colours.
WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m{}\x1b[0m"


def qr_code(address: str, in_colour: bool) -> str:
    drawn = StringIO()
    segno.make(address, micro=False).terminal(drawn, compact=True, border=2)
    line = WHITE_ON_BLACK if in_colour else "{}"
    return "\n".join(map(line.format, drawn.getvalue().splitlines()))
