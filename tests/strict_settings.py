"""The product's own settings, except that a template fails on a variable that it lacks."""

import sys
from typing import NoReturn

from django.template import VariableDoesNotExist

from larp.settings import *  # noqa: F403
from larp.settings import TEMPLATES


class MissingVariable(Exception):
    pass


class Invalid(str):
    """Django puts a missing variable's name in this. It also stands for a method's result, when
    that method cannot be called, which pytest-django's own check lets through."""

    def __mod__(self, variable: object) -> NoReturn:
        raise MissingVariable(f"A template has no {variable}.") from None

    def __str__(self) -> NoReturn:
        raise MissingVariable("A template uses a method that needs arguments, or alters data.")

    __html__ = __iter__ = __str__

    def __bool__(self) -> bool:
        """While a lookup is failing, Django is about to give the variable's name."""
        return isinstance(sys.exception(), VariableDoesNotExist) or bool(str(self))


TEMPLATES[0]["OPTIONS"]["string_if_invalid"] = Invalid("%s")  # type: ignore[index]
