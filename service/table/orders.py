"""Reads a device's unchecked command."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from deckseer.rules import args
from deckseer.rules.cards import FACE_DOWN, DeckKind
from deckseer.rules.errors import ForbiddenError, InvalidError
from deckseer.rules.game import Draw, Json, Place, Viewer
from deckseer.rules.names import LONGEST, USUAL, Naming, parse_card
from deckseer.service.table.records import plain, short_hash

_LONGEST_ID = 200
_PLACES: tuple[Literal["lane", "spot", "discards"], ...] = ("lane", "spot", "discards")


@dataclass(frozen=True)
class Order:
    """`id` is the device's own id for the command, made distinct from other viewers' ids."""

    id: str
    by: Viewer
    kind: str
    args: Json
    fields: Mapping[str, Any]
    force: bool = False
    naming: Naming = USUAL

    @staticmethod
    def read(body: Mapping[str, Any], by: Viewer, naming: Naming = USUAL) -> "Order":
        if by.role == "overlay":
            raise ForbiddenError("an overlay only shows the table")
        given = body.get("id")
        if given is not None and (not isinstance(given, str | int) or len(str(given)) > _LONGEST_ID):
            raise InvalidError(f"id must be text of at most {_LONGEST_ID} characters")
        kind = args.text(body, "kind")
        if kind.startswith("table:"):
            raise InvalidError(f"there is no command {kind!r}")
        return Order(
            short_hash(by.role, by.player, given or secrets.token_hex()),
            by,
            kind,
            plain(args.record(body, "args", required=False)),
            body,
            args.flag(body, "force"),
            naming,
        )

    @property
    def key(self) -> str:
        return args.text(self.fields, "key")

    def card(self, kind: DeckKind) -> str:
        name = args.text(self.fields, "card", longest=LONGEST)
        if name.casefold().replace(" ", "-") == FACE_DOWN:
            return FACE_DOWN
        return parse_card(name, kind, self.naming).id

    def draw(self, key: str, card: str) -> Draw:
        return Draw(
            key,
            card,
            "virtual" if self.kind == "virtual" else "tap",
            args.flag(self.fields, "reversed"),
            args.flag(self.fields, "sideways"),
            self._place(),
            tuple(args.texts(self.fields, "touching", required=False)),
        )

    def corrections(self, kind: DeckKind) -> Json:
        """The fields of a draw that this order would change."""
        flags = (name for name in ("reversed", "sideways") if args.given(self.fields, name))
        changes: Json = {name: args.flag(self.fields, name) for name in flags}
        if args.given(self.fields, "card") or not changes:
            changes["card"] = self.card(kind)
        return changes

    def _place(self) -> Place | None:
        if not args.given(self.fields, "place"):
            return None
        place = args.record(self.fields, "place")
        kind = args.choice(place, "kind", _PLACES)
        return Place(kind, None if kind == "discards" else args.text(place, "owner"))
