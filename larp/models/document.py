import json
from typing import Any

import msgspec
from django.db import models


class _Encoder(json.JSONEncoder):
    def encode(self, value: Any) -> str:
        return msgspec.json.encode(value).decode()


class DocumentField(models.JSONField):
    """JSON by msgspec, which is several times faster: a round or a correction handles hundreds."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return None if value is None else msgspec.json.decode(value)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return connection.ops.adapt_json_value(value, _Encoder)
