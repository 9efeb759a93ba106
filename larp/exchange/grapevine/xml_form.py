import re
from collections.abc import Iterator
from io import StringIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from larp.exchange.found import DEEPEST_NESTING, FileError, check_count
from rules.core.records import CREATURES

MOST_TAGS = 600_000
MOST_ATTRIBUTES = 1_200_000
A_CHARACTER = re.compile(rf"<(?:{'|'.join(CREATURES)})[\s/>]")
# Grapevine writes `aura` twice for a vampire with an aura bonus, which is not well-formed.
SECOND_AURA = re.compile(r'(\saura="[^"<]*")((?:\s+\w+="[^"<]*"){0,60}?)(\s+aura="[^"<]*")')


def well_formed(text: str) -> str:
    """Everything else stays at the same offset in UTF-8."""
    return SECOND_AURA.sub(lambda found: found[1] + found[2] + " " * len(found[3].encode()), text)


def elements(text: str) -> Iterator[Element]:
    """The root's children, one at a time, so that a large file is never all in memory."""
    check_count(text.count("<"), "XML tags", MOST_TAGS)
    check_count(text.count("="), "XML attributes", MOST_ATTRIBUTES)
    check_count(len(A_CHARACTER.findall(text)), "characters")
    source, depth = StringIO(well_formed(text)), 0
    try:
        for event, element in ElementTree.iterparse(source, ("start", "end")):
            depth += 1 if event == "start" else -1
            if (event, depth) == ("start", 1) and element.tag != "grapevine":
                raise FileError(
                    f"That is not a Grapevine file: it starts with <{element.tag[:40]}>."
                )
            if depth > DEEPEST_NESTING:
                raise FileError(f"That file is nested over the limit of {DEEPEST_NESTING} deep.")
            if (event, depth) == ("end", 1):
                yield element
                element.clear()
    except ParseError as error:
        raise FileError(f"The file is damaged or cut short: {error}.") from error
    except DefusedXmlException as error:
        raise FileError("That file defines XML entities, which Grapevine never does.") from error
