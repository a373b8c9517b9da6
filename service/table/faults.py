"""What pydantic finds wrong with some input, in the words that the other readers of input use."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckseer.rules.errors import InvalidError

#: By pydantic's type of error, or by its first word. The fields are from the error's context.
_WORDS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field that belongs here",
    "literal_error": "must be {expected}",
    "too_long": "has {actual_length:,} entries, and the limit is {max_length:,}",
    "too_short": "must not be empty",
    "string_too_long": "must be at most {max_length:,} characters",
    "greater_than_equal": "must be at least {ge:,.0f}",
    "less_than_equal": "must be at most {le:,.0f}",
    "string": "must be text",
    "bool": "must be true or false",
    "int": "must be a whole number",
    "float": "must be a number",
    **dict.fromkeys(("list", "tuple"), "must be a list"),
    **dict.fromkeys(("dict", "mapping", "model", "dataclass"), "must be an object"),
}


def invalid(faults: Sequence[Mapping[str, Any]]) -> InvalidError:
    """The first of a validation error's `errors()`, as one line that says where it is."""
    fault, context = faults[0], faults[0].get("ctx", {})
    where = ".".join(" ".join(str(part)[:40].split()) for part in fault["loc"][:8])
    where = f"the key {where.removesuffix('.[key]')}" if where.endswith(".[key]") else where
    if fault["type"] == "value_error":
        return InvalidError(f"{where}: {context['error']}".removeprefix(": "))
    if fault["type"] == "too_long" and context["actual_length"] is None:  # It stopped counting at the limit.
        return InvalidError(f"{where} has too many entries: the limit is {context['max_length']:,}")
    words = _WORDS.get(fault["type"]) or _WORDS.get(fault["type"].partition("_")[0], "is not valid")
    return InvalidError(f"{where or 'it'} {words.format_map(context)}")
