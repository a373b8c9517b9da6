"""Reads an order to change the past: which draws it concerns, and the edit that it asks for."""

from collections.abc import Callable, Sequence

from deckseer.rules import args
from deckseer.rules.cards import UNKNOWN, DeckKind
from deckseer.rules.errors import InvalidError
from deckseer.service.table import edits
from deckseer.service.table.edits import Edit
from deckseer.service.table.orders import Order
from deckseer.service.table.records import Entry

AMENDING = ("correct", "answer", "insert", "delete", "swap")


def keys_concerned(order: Order) -> list[str]:
    if order.kind == "insert":
        return [args.text(order.fields, "before" if args.given(order.fields, "before") else "after")]
    if order.kind != "swap":
        return [order.key]
    keys = args.texts(order.fields, "keys", most=2)
    if len(keys) != 2:
        raise InvalidError("keys must name two draws")
    return keys


def read_edit(order: Order, entries: Sequence[Entry], kind: DeckKind, new_card: Callable[[], Entry]) -> Edit:
    """`entries` reach back to the draws concerned. `new_card` makes the entry for an insertion."""
    keys = keys_concerned(order)
    if order.kind in ("correct", "swap"):
        edits.require_own_faces(entries, keys, order.by)
    if order.kind == "answer" and edits.face(entries, order.key)[1].card != UNKNOWN:
        raise InvalidError("that question has been answered already")
    match order.kind:
        case "swap":
            return edits.swap(entries, keys)
        case "insert":
            return edits.insert(entries, keys[0], new_card(), before=args.given(order.fields, "before"))
        case "delete":
            return edits.delete(entries, order.key)
        case "answer" if not args.given(order.fields, "card"):
            return edits.dismiss(entries, order.key)
    return edits.correct(entries, order.key, order.corrections(kind), force=order.force)
