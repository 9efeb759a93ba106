"""What the JSON files of foes, papers and returns have in common."""

import msgspec

VERSION = 1


# A form takes any text but NUL, so a file must too.
ANY_TEXT = r"^[^\x00]*\Z"


class Heading(msgspec.Struct):
    format: str = ""
    version: int = VERSION
    system: str = ""
