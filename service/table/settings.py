"""A table's settings, which are outside play and so outside undo."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from deckseer.rules import args
from deckseer.rules.cards import Numbering
from deckseer.service.table.faults import invalid

MOST_ZONES = 64
MOST_PLAYERS = 24

Name = Annotated[str, AfterValidator(lambda name: args.text({"name": name}, "name"))]
_Label = Annotated[str, Field(max_length=args.LONGEST_NAME)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Facing = Annotated[float, Field(ge=-360, le=360)]


class Zone(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: Literal["lane", "spot", "discards", "ignore"]
    box: tuple[_Share, _Share, _Share, _Share]
    owner: _Label | None = None
    facing: _Facing | None = None
    label: _Label = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        left, top, right, bottom = self.box
        if left >= right or top >= bottom:
            raise ValueError("a box is left, top, right, bottom, and must have an area")
        if self.kind in ("lane", "spot") and not self.owner:
            raise ValueError(f"a {self.kind} needs an owner")
        return self


class Settings(BaseModel):
    """`seated` counts the players there have ever been, so that no id passes to another person."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Name
    fresh: bool = False
    zones: tuple[Zone, ...] = Field(default=(), max_length=MOST_ZONES)
    facings: dict[_Label, _Facing] = Field(default={}, max_length=MOST_ZONES)
    decks: tuple[_Label, ...] | None = Field(default=None, max_length=20)
    numbering: Numbering = "rider-waite-smith"
    paused_by: Literal["gm", "table"] | None = None
    seated: int = Field(default=0, ge=0, le=args.LARGEST)

    def changed(self, **changes: object) -> "Settings":
        try:
            return Settings.model_validate({**self.model_dump(), **changes})
        except ValidationError as error:
            raise invalid(error.errors()) from None
