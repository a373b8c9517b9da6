"""What a viewer may know of a table, as the JSON that devices get."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from deckseer.rules.game import Json, Viewer
from deckseer.service.table.chart import Chart
from deckseer.service.table.records import SHOWING, Action, Record, State, short_hash
from deckseer.service.table.rulebook import Rulebook
from deckseer.service.table.settings import Settings
from deckseer.service.table.timeline import Draft, Timeline

HISTORY = 40
DRAWS = 20
_RECENT = 1000  # How many records back a view looks for them.
_GM, _ROOM = Viewer("gm"), Viewer("table")


class Views:
    """Keeps each view until the table changes. Views share their parts, so none is to be modified."""

    def __init__(self, timeline: Timeline, rules: Rulebook) -> None:
        self._timeline, self._rules = timeline, rules
        self._chart = Chart(rules.game.kind)
        self._moment: _Moment | None = None

    def of(self, viewer: Viewer, settings: Settings) -> Json:
        moment = self._moment
        if moment is None or moment.changes != self._timeline.changes or moment.settings is not settings:
            moment = self._moment = _Moment(self._timeline, self._rules, self._chart, settings)
        return moment.view(viewer)


class _Moment:
    """The views between two changes. Whoever knows no more than the room is given the room's parts."""

    def __init__(self, timeline: Timeline, rules: Rulebook, chart: Chart, settings: Settings) -> None:
        self.changes, self.settings = timeline.changes, settings
        self._timeline, self._rules, self._chart = timeline, rules, chart
        self._state = timeline.state
        self._setup = rules.setup(self._state, settings.numbering)
        self._views: dict[Viewer, Json] = {}
        #: The players to whom some line that has been looked at is addressed.
        self._addressed: set[str] = set()

    def view(self, viewer: Viewer) -> Json:
        if viewer not in self._views:
            self._views[viewer] = self._whole(viewer) if viewer in (_GM, _ROOM) else self._derived(viewer)
        return self._views[viewer]

    def _whole(self, viewer: Viewer) -> Json:
        stacks = self._timeline.stacks
        return {
            **self._common,
            **self._game(viewer),
            **self._past(viewer),
            "question": _question(self._state, viewer),
            "undo": _offer(stacks.undoable(viewer)),
            "redo": _offer(stacks.redoable(viewer)),
        }

    def _derived(self, viewer: Viewer) -> Json:
        view = self.view(_ROOM)
        if viewer.role == "overlay":
            return view | {"undo": None, "redo": None}
        if viewer.player in self._confidants:
            view = view | self._game(viewer)
        return view | self._past(viewer) if viewer.player in self._addressed else view

    @cached_property
    def _common(self) -> Json:
        game, on = self._rules.game, self._setup.switches
        return {
            "players": self._state["players"],
            "switches": [{"id": each.id, "label": each.label, "on": on[each.id]} for each in game.switches],
            "chart": self._chart.bars(self._timeline.rows(), game.odds(self._setup)),
            **self.settings.model_dump(mode="json", include={"zones", "facings", "decks", "numbering"}),
        }

    @cached_property
    def _confidants(self) -> frozenset[str]:
        return frozenset(self._rules.game.confidants(self._rules.load(self._state)))

    def _game(self, viewer: Viewer) -> Json:
        private = viewer.role == "gm" and self._state["private"] is not None
        loaded = self._rules.load(self._state, "private" if private else "public")
        return {"game": self._rules.game.view(loaded, viewer, self._setup), "private": private}

    def _past(self, viewer: Viewer) -> Json:
        draws = list(islice(_draws(self._recent(viewer)), 3 * DRAWS))
        reversed_keys = {draw["key"] for draw in draws if draw["reversed"]}
        with_results = (each for each in self._recent(viewer) if any(note.headline for note in each.notes))
        result = next((line for line in self._lines(with_results, viewer) if line["headline"]), None)
        history = islice(self._lines(self._recent(viewer), viewer), HISTORY)
        return {
            "result": result and _marked(result, reversed_keys),
            "history": [_marked(line, reversed_keys) for line in history],
            "draws": draws[:DRAWS],
        }

    def _recent(self, viewer: Viewer) -> Iterator[Record]:
        return islice((record for record in self._timeline.records() if record.shows(viewer)), _RECENT)

    def _lines(self, records: Iterable[Record], viewer: Viewer) -> Iterator[Json]:
        for record in records:
            self._addressed.update(player for note in record.notes for player in note.audience or ())
            yield from lines([record], viewer)


def lines(records: Iterable[Record], viewer: Viewer) -> Iterator[Json]:
    """The history in records that come newest first, likewise."""
    for record in records:
        entry, draw = record.entry, record.entry.command.draw
        for index, note in reversed(list(enumerate(record.notes_for(viewer)))):
            yield {
                "id": short_hash(entry.id, index, note.text, note.headline),
                "at": entry.at,
                "text": note.text,
                "headline": note.headline,
                "tone": note.tone,
                "cards": list(note.cards),
                "draws": list(note.draws),
                "reversed": [draw.key] if draw and draw.reversed and draw.key in note.draws else [],
                "secret": record.secret or note.audience is not None,
            }


def new_lines(draft: Draft, viewer: Viewer) -> list[Json]:
    """The lines that a draft adds, oldest first."""
    old = {line["id"] for line in lines(draft.replaced, viewer)}
    added = (line for line in lines(reversed(draft.records), viewer) if line["id"] not in old)
    return list(islice(added, HISTORY))[::-1]


def _marked(line: Json, reversed_keys: set[str]) -> Json:
    return {**line, "reversed": [key for key in line["draws"] if key in reversed_keys]}


def _draws(records: Iterable[Record]) -> Iterator[Json]:
    listed = set()
    for record in records:
        command = record.entry.command
        if command.draw and command.kind in SHOWING and command.draw.key not in listed:
            draw = command.draw
            listed.add(draw.key)
            yield {
                "key": draw.key,
                "card": record.entry.face,
                "reversed": draw.reversed,
                "sideways": draw.sideways,
                "source": draw.source,
                "together": list(draw.together),
                "waiting": record.status == "held",
            }


def _question(state: State, viewer: Viewer) -> Json | None:
    for question in state["questions"]:
        if viewer.role == "gm" or question["scope"] == "public":
            return {
                "key": question["key"],
                "candidates": question["candidates"],
                "waiting": question["waiting"],
            }
    return None


def _offer(action: Action | None) -> Json | None:
    return {"id": action.id, "label": action.label} if action else None
