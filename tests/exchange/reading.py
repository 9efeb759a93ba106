"""What a file would bring into a new chronicle."""

from io import BytesIO

from larp.exchange import files, preview
from larp.models import Chronicle
from rules import codec
from rules.minds_eye import MINDS_EYE


def candidates(data, system=MINDS_EYE, dates=""):
    chronicle = Chronicle(system_key=system.key, stored_house=codec.dump(system.house_type()))
    data = data.encode() if isinstance(data, str) else data
    return list(preview.candidates(chronicle, files.read(BytesIO(data), "file", system), dates))


def brought_in(data, **options):
    return [
        (each.found.name, each.state, each.columns, each.scars, each.error)
        for each in candidates(data, **options)
    ]
