"""A user's value as plain JSON types."""

import math
from collections.abc import Mapping
from datetime import datetime
from numbers import Integral, Real
from typing import Any


def json_value(value: Any) -> Any:
    """A typed cell of a workbook, a Parquet file or a data frame."""
    match value:
        case None | str() | bool() | int():
            return value
        case float():
            return value if math.isfinite(value) else None if math.isnan(value) else str(value)
        case datetime():
            return value.isoformat(sep=" ")
        case bytes():
            return value.decode(errors="backslashreplace")
        case list() | tuple():
            return [json_value(item) for item in value]
        case Mapping():
            return {str(key): json_value(item) for key, item in value.items()}
        case Integral():
            return int(value)
        case Real():
            return json_value(float(value))
    return str(value)
