"""A table with no pixels. Cards lie along one line, and it tells the tracker what a camera would."""

from dataclasses import dataclass, field
from functools import cache

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.looks import Look, Seen
from deckseer.recognizer.live.tracker import Tracker
from deckseer.recognizer.live.zones import Layout
from deckseer.recognizer.sighting import Sighting
from deckseer.recognizer.simulator.timeline import Item

STEP, VIEW = 1 / 15, (0, 0, 1280, 720)


@cache
def _corners(x, angle, width, length):
    return Item("", x, 360, angle, width, length).corners


@dataclass(eq=False)
class Thing:
    name: str
    x: float
    angle: float = 0
    length: float = 200
    width: float = 120
    landed: float = 0
    held: bool = False
    heap: str | None = None

    @property
    def corners(self):
        return _corners(self.x, self.angle, self.width, self.length)


@dataclass
class ToyTable:
    """`garble` may spoil or drop each sighting; `misreads` are wrong names for the next few.

    `misjudged` has a wrong word for the place of a track that another card lies on.
    """

    layout: Layout = field(default_factory=Layout)
    garble: object = None
    fidgeting: bool = False
    misjudged: dict = field(default_factory=dict)

    def __post_init__(self):
        self.tracker = Tracker(VIEW[2:])
        self.tracker.set_layout(self.layout)
        self.t, self.things, self.events, self.illegible, self.misreads = 0.0, [], [], set(), []
        self._stirs, self._portraits, self._read_at = {}, {}, -1

    def story(self):
        return ", ".join(f"{event.kind} {event.card.id} {event.card.track}" for event in self.events)

    def already(self, name, x):
        self.things.append(Thing(name, x))
        self.wait(1)

    def lay(self, name, x, length=200, heap=None):
        return self.lay_together({name: x}, length=length, heap=heap)[0]

    def lay_together(self, cards, hand_on=None, length=200, heap=None):
        laid = [Thing(name, x, length=length, width=0.6 * length, heap=heap) for name, x in cards.items()]
        self._stir(laid, 0.3)
        self.things += laid
        for thing in laid:
            thing.landed, thing.held = self.t, thing.name == hand_on
        self._stir([thing for thing in laid if thing.held], 0.8 if hand_on else 0)
        for thing in laid:
            thing.held = False
        self.wait(1.2)
        return laid

    def slide(self, cards, x, angle=0, turn_to=None):
        cards = cards if isinstance(cards, list) else [cards]
        self._lift(cards)
        shift = x - cards[-1].x
        for card in cards:
            card.x, card.angle, card.name = card.x + shift, angle, turn_to or card.name
        self._stir(cards, 0.5)
        for card in cards:
            card.landed = self.t
        self.things += cards
        self.wait(1.2)

    def take(self, *cards):
        self._lift(cards)
        self.wait(1.2)

    def hide(self, x, seconds, width=160, hand=True):
        cover = Thing("cover", x, length=400, width=width, held=hand)
        self.things.append(cover)
        self._stir([cover], 0.3)
        self.wait(seconds)
        self.take(cover)

    def hold(self, name, x, seconds, steady):
        card = Thing(name, x, landed=self.t, held=True)
        self.things.append(card)
        self._stir([card], STEP)
        self.wait(seconds) if steady else self._stir([card], seconds)
        self.things.remove(card)
        self._stir([card], STEP)

    def wait(self, seconds):
        end = self.t + seconds
        while self.t < end:
            self._step(STEP if self._age() < 10 else 1)

    def _lift(self, cards):
        self._stir(cards, 0.3)
        self.things = [thing for thing in self.things if thing not in cards]
        self._stir(cards, STEP)

    def _stir(self, things, seconds):
        for _ in range(round(seconds / STEP)):
            self._stirs |= {thing.corners: self.t + STEP for thing in things}
            self._step(STEP)

    def _age(self):
        return self.t - max(self._stirs.values(), default=0)

    def _still(self, corners):
        x = corners[0][0] + corners[2][0]
        near = (t for where, t in self._stirs.items() if abs(where[0][0] + where[2][0] - x) < 240)
        return self.t - max(near, default=0)

    def _step(self, seconds):
        self.t += seconds
        due = self.tracker.wanted(self.t) or (self._age() < 0.6 and self.t - self._read_at > 0.12)
        seen = tuple(filter(None, map(self._see, self.things))) if due else ()
        self._read_at = self.t if due else self._read_at
        places = {track.number: self._judge(track) for track in self.tracker.stack}
        busy = self.fidgeting or self._age() < 0.2 or any(thing.held for thing in self.things)
        self.events += self.tracker.step(Look(self.t, (VIEW,) if due else (), seen, places, busy))
        for track in self.tracker.stack:
            if track.rested_at == self.t or (
                track.confirmed_at == self.t and not self._is_under(track.corners)
            ):
                there = max(reversed(self.things), key=lambda it: outlines.overlap(it.corners, track.corners))
                self._portraits[track.number] = there, there.name, there.corners

    def _is_under(self, corners):
        return sum(outlines.overlap(thing.corners, corners) > 0 for thing in self.things) > 1

    def _shown(self, thing):
        above = self.things[self.things.index(thing) + 1 :]
        return 1 - max((outlines.share(thing.corners, other.corners) for other in above), default=0)

    def _see(self, thing):
        shown = self._shown(thing)
        if thing.name == "cover" or shown < 0.3:
            return None
        name = self.misreads.pop() if self.misreads else thing.name
        sure = name != "unknown" and thing.name not in self.illegible
        guesses = () if name in ("unknown", "face-down") else (name,)
        sighting = Sighting(
            name, sure, 0.9, thing.corners, candidates=guesses, visible=shown - 0.3 * thing.held
        )
        if self.garble and not (sighting := self.garble(sighting)):
            return None
        alike = frozenset(
            n for n, (it, face, _) in self._portraits.items() if (it, face) == (thing, thing.name)
        )
        fresh, heap = thing.landed > 0 or thing.held, None if alike else thing.heap
        return Seen(sighting, self._still(thing.corners), thing.landed, thing.held, fresh, alike, heap)

    def _judge(self, track):
        if self._still(track.corners) < 0.15:
            return "stirring"
        if track.number in self.misjudged and self._is_under(track.corners):
            return self.misjudged[track.number]
        thing, name, corners = self._portraits[track.number]
        if (
            thing in self.things
            and (thing.name, thing.corners) == (name, corners)
            and self._shown(thing) > 0.3
        ):
            return "whole" if self._shown(thing) == 1 else "part"
        over = {each: outlines.share(track.corners, each.corners) for each in self.things}
        if any(each.name == "cover" and share > 0.3 for each, share in over.items()):
            return "hidden"
        return "under" if sum(over.values()) > 0.8 else "bare"
