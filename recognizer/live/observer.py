"""Takes one frame at a time through the scene, the recogniser and the tracker."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.advice import advise
from deckseer.recognizer.live.events import CardEvent, TableCard
from deckseer.recognizer.live.heaps import compare_heap
from deckseer.recognizer.live.looks import Seen
from deckseer.recognizer.live.places import Likeness
from deckseer.recognizer.live.reader import Reader
from deckseer.recognizer.live.scene import Scene
from deckseer.recognizer.live.shapes import as_back, completed
from deckseer.recognizer.live.status import Advice
from deckseer.recognizer.live.tracker import Tracker
from deckseer.recognizer.live.zones import Layout
from deckseer.recognizer.sighting import Box, Corners, Point, Sighting
from deckseer.recognizer.sources.source import Frame, Image, Orientation
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

Picture = tuple[Image, Corners]

#: Seconds between looks at the quality of the picture.
_ADVISE = 1.0
#: Once nothing has moved for the first number of seconds, frames are looked at only the second apart.
_CALM, _DOZE = 2.0, 0.19
_MOST_BACKS = 3


class Observer:
    """For one thread, though `cards`, `advice`, `size` and `picture` may be read from any."""

    def __init__(self, reader: Reader) -> None:
        self.size = 0, 0
        self.advice: tuple[Advice, ...] = ()
        self._reader = reader
        self._tracker = Tracker((1, 1))
        self._scene: Scene | None = None
        self._likenesses: dict[int, Likeness] = {}
        self._pictures: dict[int, Picture] = {}
        self._backs: list[Picture] = []
        self._recent: deque[Frame] = deque(maxlen=3)
        self._resuming = self._mirrored = False
        self._advised_at = -math.inf
        self._troubles: tuple[Advice, ...] = ()

    @property
    def cards(self) -> tuple[TableCard, ...]:
        return self._tracker.cards

    def picture(self, track: int) -> Picture | None:
        return self._pictures.get(track)

    def see(self, frame: Frame) -> list[CardEvent]:
        if self._dozes_through(frame):
            return []
        scene, tracker = self._scene_for(frame), self._tracker
        self._recent.append(frame)
        self._advise(frame)
        if scene.surface.is_dark:
            self._resuming = True
            return []
        if self._resuming:
            self._resuming, scene.opened_at = False, frame.t
            tracker.resume(frame.t)
            scene.schedule.survey()
        if move := scene.realign():
            tracker.shift(move, frame.size)
        regions = scene.schedule.regions(tracker.wanted(frame.t), scene.ignored, tracker.card_length)
        look = scene.look(regions, self._read(frame, regions, scene))
        events = tracker.step(replace(look, seen=tuple(self._with_heap(each, frame) for each in look.seen)))
        for event in events:
            if event.kind == "flipped":
                self._learn_back(event.card.track)
        for track in scene.absorb([arrival.corners for arrival in tracker.arrivals], bool(regions)):
            self._pictures[track.number] = _cut_out(frame.image, track.sighting)
        for event in events:
            self._follow_up(event)
        return events

    def resume(self) -> None:
        """The source is back after a gap, in which cards may have come that nobody was seen to play."""
        self._resuming = True

    def set_layout(self, layout: Layout) -> None:
        if self._scene and layout.zones != self._tracker.stack.layout.zones:
            self._scene.schedule.survey()
        self._tracker.set_layout(layout)

    def set_reader(self, reader: Reader) -> None:
        self._reader = reader
        for back in self._backs:
            reader.learn_back(*back)
        if self._scene:
            self._scene.schedule.survey()

    def pin(self, track: int, card_id: str) -> None:
        self._tracker.pin(track, card_id)
        if card_id == FACE_DOWN:
            self._learn_back(track, insist=True)

    def reorient(self, before: Orientation, after: Orientation) -> None:
        if before == after or self._scene is None:
            return
        old_size = self.size
        self.size = old_size[::-1] if (after.rotate - before.rotate) % 180 else old_size

        def move(point: Point) -> Point:
            x, y = after.place(before.unplace((point[0] / old_size[0], point[1] / old_size[1])))
            return x * self.size[0], y * self.size[1]

        self._rebuild(move, mirrored=before.mirror != after.mirror)
        self._mirrored = False

    def _dozes_through(self, frame: Frame) -> bool:
        if self._scene is None or self._resuming or self._tracker.arrivals or frame.size != self.size:
            return False
        surface = self._scene.surface
        return bool(frame.t - surface.t < _DOZE and surface.t - surface.moved_at.max() > _CALM)

    def _scene_for(self, frame: Frame) -> Scene:
        if frame.size != self.size:
            (old_width, old_height), (width, height) = self.size, frame.size
            self.size = frame.size
            # A camera's modes of different shape mostly share the height and centre of the view.
            zoom = height / (old_height or height)
            self._rebuild(lambda point: ((point[0] - old_width / 2) * zoom + width / 2, point[1] * zoom))
        if self._scene is None:
            self._scene = Scene(frame, self._tracker.stack, self._likenesses)
        else:
            self._scene.surface.update(frame.image, frame.t)
        return self._scene

    def _rebuild(self, move: Callable[[Point], Point], mirrored: bool = False) -> None:
        def moved(corners: Corners) -> Corners:
            a, b, c, d = outlines.mapped(corners, move)
            return (b, a, d, c) if mirrored else (a, b, c, d)

        self._tracker.shift(moved, self.size)
        self._scene, self._resuming = None, True
        self._recent.clear()

    def _read(self, frame: Frame, regions: tuple[Box, ...], scene: Scene) -> list[Sighting]:
        if not regions:
            return []
        image = frame.image
        if scene.schedule.retrying and len(self._recent) == 3 and frame.t - self._recent[0].t < 0.3:
            # Still frames differ only by noise, which their mean has less of.
            earlier = cv2.addWeighted(self._recent[0].image, 0.5, self._recent[1].image, 0.5, 0)
            image = cv2.addWeighted(image, 1 / 3, earlier, 2 / 3, 0)
        # The last try does without the length, in case a deck of another size has come out.
        length = None if scene.schedule.last_try else self._tracker.likely_length
        found = [
            each
            for region in regions
            for each in self._reader.read(image, region=region, card_length=length)
            if each.sure or not _is_cut_off(each, region, frame.size)
        ]
        found = completed(found, scene.surface, regions, self._tracker.card_length)
        return [as_back(image, each) for each in found]

    def _with_heap(self, seen: Seen, frame: Frame) -> Seen:
        """Looks at a pile's outline where the name on top of it leaves open what happened."""
        sighting = seen.sighting
        top = self._tracker.stack.top_at(sighting.corners)
        if not (seen.fresh and top and top.sighting.named) or seen.held or top.lifted:
            return seen
        if top.played and not top.answers_to(sighting.id):
            return seen
        return replace(seen, heap=compare_heap(self._pictures[top.number], frame.image, top.corners))

    def _follow_up(self, event: CardEvent) -> None:
        card = event.card
        if event.kind == "removed":
            self._pictures.pop(card.track, None)
        elif event.kind in ("placed", "present") and card.id == UNKNOWN:
            image, corners = self._pictures[card.track]
            length = Sighting(UNKNOWN, False, 0, corners).length
            in_mirror = self._reader.read(cv2.flip(image, 1), card_length=length)
            self._mirrored = any(each.sure and each.named for each in in_mirror)
        elif event.is_draw and card.id != FACE_DOWN:
            self._mirrored = False

    def _learn_back(self, track: int, insist: bool = False) -> None:
        """What was turned over to show a face is a back for certain."""
        if track in self._pictures and (insist or len(self._backs) < _MOST_BACKS):
            self._backs = [*self._backs, self._pictures[track]][-_MOST_BACKS:]
            self._reader.learn_back(*self._pictures[track])

    def _advise(self, frame: Frame) -> None:
        """Advice is given once it has held twice running, so that it does not flicker."""
        if frame.t - self._advised_at >= _ADVISE:
            stack = self._tracker.stack
            cards = [track.sighting for track in stack if track.shows and not stack.is_covered(track)]
            troubles = advise(frame.image, cards, self._mirrored)
            self.advice = tuple(each for each in troubles if each in self._troubles)
            self._advised_at, self._troubles = frame.t, troubles


def _is_cut_off(sighting: Sighting, region: Box, size: tuple[int, int]) -> bool:
    """Whether much of it lies beyond a side of the region that is not a side of the view."""
    left, top, right, bottom = outlines.bounds(sighting.corners, -0.15 * sighting.length)
    before = (left < region[0] and region[0] > 0) or (top < region[1] and region[1] > 0)
    return before or size[0] > region[2] < right or size[1] > region[3] < bottom


def _cut_out(image: Image, sighting: Sighting) -> Picture:
    left, top, right, bottom = outlines.bounds(sighting.corners, 0.15 * sighting.length)
    height, width = image.shape[:2]
    left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
    crop = np.array(image[top : max(bottom, top + 1), left : max(right, left + 1)])
    return crop, outlines.mapped(sighting.corners, lambda point: (point[0] - left, point[1] - top))
