"""Decides whether a sighting is a card that the table already knows."""

from collections.abc import Sequence
from typing import Literal

from deckseer.recognizer.live import outlines
from deckseer.recognizer.live.arrivals import Arrival
from deckseer.recognizer.live.looks import SAME_PLACE, Look, Seen
from deckseer.recognizer.live.tracks import Stack, Track
from deckseer.recognizer.sighting import Sighting
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

#: Seconds for which a card that has dropped out of sight may turn up elsewhere as itself.
_JUST_NOW = 5.0
#: Seconds that a card at rest waits for a hand to leave the place of one that it might be.
_PATIENCE = 2.0


def claim(stack: Stack, seen: Sequence[Seen]) -> tuple[dict[Track, Seen], list[Seen]]:
    """Pairs sightings with the tracks that lie where they are. Also gives the strangers that are left."""
    pairs = [
        (fit + height * 1e-3, track, each)
        for height, track in enumerate(stack)
        for each in seen
        if (fit := _fit(stack, track, each))
    ]
    claimed: dict[Track, Seen] = {}
    left = list(seen)
    for _, track, each in sorted(pairs, key=lambda pair: -pair[0]):
        if track not in claimed and each in left:
            claimed[track] = each
            left.remove(each)
    return claimed, [each for each in left if not _is_echo(each, seen, left)]


def origin(
    stack: Stack, arrival: Arrival, verdict: Sighting, taken: Sequence[Track], look: Look
) -> Track | Literal["new", "wait"]:
    """The track that an arrival at rest has come from, by being slid or turned over."""
    free = [track for track in stack if track not in taken and track.sighted_at < arrival.seen_at]
    free.sort(key=lambda track: outlines.distance(track.corners, verdict.corners))
    alike = [track for track in free if _is_alike(track, arrival, verdict)]
    alike = [track for track in alike if not _is_buried_back(stack, track)]
    if arrival.seen.heap == "grown":  # The card that topped the pile is still there, though it be its twin.
        alike = [track for track in alike if track is not stack.top_at(verdict.corners)]
    backs = [
        track
        for track in free
        if track.id == FACE_DOWN and verdict.id != FACE_DOWN and _is_near(track, verdict, 2)
    ]
    for track in alike:
        if _could_have_slid(track, verdict, look.t):
            return track
    # An arm may be all that hides a twin. A back is known to have come here only once its place is bare.
    vanished = [track for track in alike if _has_just_vanished(track, arrival, look.t)]
    faces = [track for track in vanished if track.id != FACE_DOWN]
    if faces and (not look.busy or arrival.seen.still >= _PATIENCE):
        return faces[0]
    for track in backs:
        in_place = outlines.overlap(track.corners, verdict.corners) >= (0.8 if track.shows else 0.4)
        if track.lifted or (in_place and not stack.is_covered(track)):
            return track
    unsettled = [track for track in alike if track.showing == "stirring"]
    unsettled += [track for track in vanished if track.played or track in faces]
    unsettled += [track for track in backs if track.showing == "stirring" and arrival.seen.still < 0.7]
    return "wait" if unsettled and arrival.seen.still < _PATIENCE else "new"


def lifted_off(stack: Stack, claimed: dict[Track, Seen]) -> list[Track]:
    """No table shows when a pile's top card goes. That the card beneath shows is the sign of it."""
    plain = [track for track, seen in claimed.items() if not seen.held and seen.sighting.visible >= 0.6]
    beneath = [track for track in stack if track.showing == "whole" or track in plain]

    def is_gone(track: Track) -> bool:
        over = (each for each in stack.above(track) if each in claimed or each.shows)
        if any(outlines.share(track.corners, each.corners) >= 0.5 for each in over):
            return False
        under = (each for each in stack.below(track) if each in beneath)
        return any(outlines.share(track.corners, each.corners) >= 0.55 for each in under)

    return [track for track in stack if track.showing == "under" and track not in claimed and is_gone(track)]


def is_disputed(track: Track, look: Look) -> bool:
    """Whether a card is still read in a place that looks bare, as under a hand of the table's colour."""
    if not any(outlines.inside(track.sighting.centre, region) for region in look.regions):
        return look.t - track.confirmed_at < _PATIENCE
    named = (each.sighting for each in look.seen if each.sighting.sure and track.answers_to(each.sighting.id))
    return any(outlines.overlap(track.corners, each.corners) >= SAME_PLACE for each in named)


def is_mirage(arrival: Arrival, whole: Sequence[Track]) -> bool:
    """Whether it was sighted under a hand, on cards that have since proved to have nothing on them."""
    lies_on = sum(outlines.share(arrival.corners, track.corners) for track in whole)
    return not arrival.delivered and arrival.fresh and lies_on >= 0.4


def _fit(stack: Stack, track: Track, seen: Seen) -> float:
    """How well a sighting suits a track in the same place, or 0 if it can't be taken for it."""
    overlap = outlines.overlap(track.corners, seen.sighting.corners)
    if seen.heap == "grown" and track.showing != "whole":
        return 0
    if track.answers_to(seen.sighting.id) and not _is_buried_back(stack, track):
        if overlap >= SAME_PLACE:
            # A card of the same name that lies deeper in a pile yields to the one that shows.
            return 2 + overlap - 0.5 * stack.is_covered(track)
        lies_there = track.shows or (track.showing == "under" and not track.lifted)
        rough = track.showing == "whole" or (lies_there and _may_be_beneath(seen))
        uncovered = overlap >= 0.3 and stack.is_covered(track)
        return 1 + overlap if uncovered or (overlap >= 0.1 and rough) else 0
    # Whatever it is called this time, a picture that has not changed is the same card.
    unchanged = overlap >= SAME_PLACE and track.showing == "whole"
    return overlap if unchanged or (overlap >= 0.4 and track.shows and not seen.fresh) else 0


def _may_be_beneath(seen: Seen) -> bool:
    """A new card lies on top. The outline of one that others cover is often far out."""
    return not seen.fresh or (seen.sighting.estimated and seen.sighting.visible < 0.8)


def _is_buried_back(stack: Stack, track: Track) -> bool:
    """All backs look alike, so one seen on a pile is a lower one only if it lies just as that one did."""
    return track.id == FACE_DOWN and track.showing != "whole" and stack.is_covered(track)


def _is_echo(each: Seen, seen: Sequence[Seen], strangers: Sequence[Seen]) -> bool:
    """Whether a stranger is only a second outline around cards that were sighted anyway."""
    sighting = each.sighting
    others = [other for other in seen if other is not each]
    for other in others:
        better = other not in strangers or _rank(other, seen) > _rank(each, seen)
        overlap = outlines.overlap(sighting.corners, other.sighting.corners)
        if better and other.sighting.id == sighting.id and overlap >= (0.1 if _may_be_beneath(each) else 0.7):
            return True
    named = [other for other in others if other.sighting.named and other.sighting.sure]
    within = sum(outlines.share(sighting.corners, other.sighting.corners) for other in named)
    if not sighting.sure and not each.fresh:
        return within >= 0.3
    return not sighting.named and within >= 0.9


def _rank(each: Seen, seen: Sequence[Seen]) -> tuple[bool, bool, float, int]:
    return each.sighting.sure, not each.sighting.estimated, each.sighting.confidence, -seen.index(each)


def _is_alike(track: Track, arrival: Arrival, verdict: Sighting) -> bool:
    if track.answers_to(verdict.id):
        return True
    resembles = track.number in arrival.seen.resembles
    if verdict.named:
        return resembles and (track.sighting.id == UNKNOWN or track.pinned is not None)
    # A known card under a coin, a glare or a blur can't be named, and is no new card for that.
    in_place = outlines.overlap(track.corners, verdict.corners) >= SAME_PLACE
    if in_place and track.showing == "faint":
        return True
    offered = {each.id for each in arrival.evidence.readings if each.named}
    guessed = any(track.answers_to(name) for name in verdict.candidates[:1])
    if offered and track.sighting.named:
        return guessed or (resembles and any(map(track.answers_to, verdict.candidates)))
    return resembles or (in_place and track.showing == "part")


def _could_have_slid(track: Track, verdict: Sighting, t: float) -> bool:
    overlap = outlines.overlap(track.corners, verdict.corners)
    if track.lifted or overlap >= (SAME_PLACE if track.showing == "whole" else 0.4):
        return True
    if track.showing == "under":  # It may have been pulled out of a pile, or the pile spread.
        return _is_near(track, verdict, 1.5) and t - track.stirred_at < _JUST_NOW
    return track.showing == "hidden" and overlap > 0.1


def _has_just_vanished(track: Track, arrival: Arrival, t: float) -> bool:
    out_of_sight = track.showing in ("hidden", "under") and track.sighted_at <= arrival.landed
    return out_of_sight and t - track.shown_at < _JUST_NOW


def _is_near(track: Track, verdict: Sighting, lengths: float) -> bool:
    return outlines.distance(track.corners, verdict.corners) < lengths * verdict.length
