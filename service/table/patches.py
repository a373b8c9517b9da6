"""Changes to a JSON tree. Applying one copies only the path that it touches, so versions share the rest."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

Path = list[str | int]
#: Each change is ["set", path, value], ["drop", path] or ["splice", path, start, count, items].
Patch = list[list[Any]]


def same(a: Any, b: Any) -> bool:
    """Equality that also tells true from 1, and one order of keys from another."""
    return a is b or (a == b and json.dumps(a) == json.dumps(b))


def difference(old: Any, new: Any) -> Patch:
    return list(_changes(old, new, []))


def patched(tree: Any, patch: Patch) -> Any:
    """Raises `ValueError` if the patch does not fit the tree."""
    for change in patch:
        try:
            verb, path, *rest = change
            tree = _changed(tree, verb, path, rest)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            start = json.dumps(change[:2], ensure_ascii=False)[:100].removesuffix("]")
            raise ValueError(f"the change {start}…] does not fit the state before it") from error
    return tree


def _changes(old: Any, new: Any, path: Path) -> Iterator[list[Any]]:
    if same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from (["drop", [*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                yield from _changes(old[key], value, [*path, key])
            else:
                yield ["set", [*path, key], value]
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_changes(old, new, path)
    else:
        yield ["set", path, new]


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _list_changes(old: list[Any], new: list[Any], path: Path) -> Iterator[list[Any]]:
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    gone, added = old[start : len(old) - end], new[start : len(new) - end]
    if len(gone) != len(added):
        yield ["splice", path, start, len(gone), added]
    elif len(gone) > 2 and same(gone[1:], added[:-1]):  # A list of the latest few has moved on by one.
        yield ["splice", path, start + len(gone), 0, added[-1:]]
        yield ["splice", path, start, 1, []]
    else:
        for index, (before, after) in enumerate(zip(gone, added, strict=True), start):
            yield from _changes(before, after, [*path, index])


def _shared(a: list[Any], b: list[Any]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((index for index, (x, y) in pairs if not same(x, y)), min(len(a), len(b)))


def _changed(tree: Any, verb: str, path: Sequence[str | int], rest: list[Any]) -> Any:
    if not path:
        if verb == "set":
            return rest[0]
        if verb != "splice":
            raise LookupError(verb)
        start, count, items = rest
        return [*tree[:start], *items, *tree[start + count :]]
    key, copy = path[0], tree.copy()
    if isinstance(tree, dict) != isinstance(key, str):
        raise LookupError(key)
    if len(path) > 1 or verb == "splice":
        copy[key] = _changed(tree[key], verb, path[1:], rest)
    elif verb == "set":
        copy[key] = rest[0]
    elif verb == "drop":
        del copy[key]
    else:
        raise LookupError(verb)
    return copy
