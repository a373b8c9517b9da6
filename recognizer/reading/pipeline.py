"""The order of the stages, and what is said of each card at the end of them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from deckseer.recognizer.geometry import (
    Array,
    Pyramid,
    area,
    axes,
    grown,
    overlap,
    rectangle,
    to_corners,
    top_up,
    within,
)
from deckseer.recognizer.reading import art, playing, survey, unnamed
from deckseer.recognizer.reading.art import ArtSearch
from deckseer.recognizer.reading.crops import CARD_STRIDE
from deckseer.recognizer.reading.edges import snapped
from deckseer.recognizer.reading.faces import Face, FaceReader, best_outlines
from deckseer.recognizer.reading.finder import Finder, Look, Mark, Outline
from deckseer.recognizer.reading.indices import IndexReader, corner_marks
from deckseer.recognizer.reading.matching import ArtMatcher, Match
from deckseer.recognizer.reading.playing_card import IDS, SURE, PlayingCard
from deckseer.recognizer.sighting import Box, Sighting
from deckseer.rules.cards import FACE_DOWN, UNKNOWN

_CANDIDATES = 3


@dataclass
class Pipeline:
    finder: Finder
    faces: FaceReader
    indices: IndexReader | None
    art: ArtMatcher

    def read(self, picture: Pyramid, box: Box, card_length: float | None) -> list[Sighting]:
        search = ArtSearch(self.art, picture)
        looks = self._search(picture, box, card_length, search)
        outlines = [each for look in looks for each in look.outlines]
        faces = self.faces.read(picture, best_outlines(outlines))
        rest = [face for face in faces if search.unexplained(face.outline.cells).mean() > 0.5]
        cards = self._playing_cards(picture, looks, rest, search)
        rest = [face for face in rest if not any(c.face is face and c.confidence > 0.5 for c in cards)]
        # An enrolled deck may look like playing cards, or like anything else.
        search.try_faces([face for face in rest if unnamed.is_card(face)])
        sightings = [_art_sighting(picture, match, faces) for match in search.matches]
        sightings += [_playing_sighting(picture, card) for card in cards]
        named = [np.array(each.corners) for each in sightings if each.sure]
        for face in unnamed.cards_among(picture, rest, named):
            shortlist = dict.fromkeys(search.shortlists.get(face.outline, ()))
            guesses = tuple(name for name in shortlist if name != FACE_DOWN)[:_CANDIDATES]
            sightings.append(unnamed.sighting(picture, face, guesses))
        return _one_each(sightings)

    def outlines(self, picture: Pyramid, box: Box) -> list[Array]:
        looks = [first := survey.glance(self.finder, picture, box, None)]
        looks += survey.a_little_closer(self.finder, picture, box, first)
        looks += survey.closer(self.finder, picture, box, first)
        faces = self.faces.read(picture, best_outlines([each for look in looks for each in look.outlines]))
        return [top_up(snapped(picture, each.corners)[0]) for each in unnamed.cards_among(picture, faces, [])]

    def _search(self, picture: Pyramid, box: Box, card_length: float | None, search: ArtSearch) -> list[Look]:
        """Looks for cards and matches their art, stopping at the glance if that explains the picture."""
        looks = [survey.glance(self.finder, picture, box, card_length)]
        if not card_length:
            if (looks[0].card_length() or 0) * looks[0].scale > 110:
                search.try_outlines([each for each in _pictorial(looks) if each.visible > 0.3])
            if not search.matches:
                search.try_crops(_whole_picture(box))
            if _is_close_up(search, looks[0], box):
                return looks
            looks += survey.a_little_closer(self.finder, picture, box, looks[0])
            if large := survey.shows_large_cards(looks[0]):
                search.try_outlines(_pictorial(looks))
            # A cloth, a sheet or the picture's own frame can pass for a large card until one is recognised.
            if not (large and (any(map(art.is_sure, search.matches)) or _shows_playing_cards(looks[-1]))):
                looks += survey.closer(self.finder, picture, box, looks[0])
        search.try_outlines(_pictorial(looks))
        search.probe([each for each in looks[-1].outlines if each.chance("art") > 0.5])
        return looks

    def _playing_cards(
        self, picture: Pyramid, looks: list[Look], faces: list[Face], search: ArtSearch
    ) -> list[PlayingCard]:
        if self.indices is None:
            return []
        faces = [face for face in faces if face.chance("playing") + face.outline.chance("playing") > 0.5]
        marks = _marks(looks)
        marks += [mark for face in faces for mark in corner_marks(face.corners)]
        free = search.unexplained(np.array([mark.centre for mark in marks]).reshape(-1, 2))
        indices = self.indices.read(
            picture, [mark for mark, is_free in zip(marks, free, strict=True) if is_free]
        )
        return playing.playing_cards(indices, faces)


def _pictorial(looks: list[Look]) -> list[Outline]:
    return [each for look in looks for each in look.outlines if each.chance("playing") < 0.7]


def _marks(looks: list[Look]) -> list[Mark]:
    """Every look's marks. One on no playing card is likely a figure in the cloth, and is cooled."""
    outlines = [each for look in looks for each in look.outlines if each.chance("playing") > 0.3]
    cells = np.vstack([np.empty((0, 2)), *(each.cells for each in outlines)])
    steps = np.repeat([each.step for each in outlines], [len(each.cells) for each in outlines])

    def on_a_card(mark: Mark) -> bool:
        return bool((np.abs(cells - mark.centre).max(1) < np.maximum(steps, np.hypot(*mark.up))).any())

    marks = (mark for look in looks for mark in look.marks)
    return [mark if on_a_card(mark) else replace(mark, heat=min(mark.heat, 0.15)) for mark in marks]


def _shows_playing_cards(look: Look) -> bool:
    return any(mark.heat > 0.5 for mark in look.marks) and any(
        each.chance("playing") > 0.7 for each in look.outlines
    )


def _whole_picture(box: Box) -> list[Array]:
    """The picture itself, if it has a card's shape: a scan has no edges for the finder to see."""
    width, height = box[2] - box[0], box[3] - box[1]
    corners = np.roll(rectangle(width, height) + np.array(box[:2], np.float32), width > height, 0)
    return [corners] if 0.45 < min(width, height) / max(width, height) < 0.72 else []


def _is_close_up(search: ArtSearch, look: Look, box: Box) -> bool:
    """Whether named cards fill so much of the picture that the glance can't have missed another."""
    named = [grown(each.corners, 0.15, 0.1) for each in search.matches if art.is_sure(each)]
    cells = [cell for each in look.outlines for cell in each.cells.tolist()]
    outside = sum(all(cv2.pointPolygonTest(quad, cell, False) < 0 for quad in named) for cell in cells)
    whole = all(each.score > 2.5 * art.SURE for each in search.matches)
    filled = sum(map(area, named))
    return bool(
        whole
        and filled > 0.3 * (box[2] - box[0]) * (box[3] - box[1])
        and outside * (CARD_STRIDE / look.scale) ** 2 < 0.05 * filled / len(named)
    )


def _art_sighting(picture: Pyramid, match: Match, faces: list[Face]) -> Sighting:
    corners, face = art.card_corners(match, faces)
    if face:
        corners = snapped(picture, corners)[0]
    is_back, sure = match.entry.id == FACE_DOWN, art.is_sure(match)
    rivals = [name for name, _ in match.rivals if name != FACE_DOWN]
    return Sighting(
        match.entry.id if sure else UNKNOWN,
        sure,
        art.confidence(match),
        to_corners(top_up(corners) if is_back else corners),
        reversed=sure and not is_back and bool(axes(corners)[1][1] > 0),
        estimated=face is None and match.score < 70,
        deck=match.entry.deck if sure else None,
        candidates=() if is_back else tuple(dict.fromkeys([match.entry.id, *rivals]))[:_CANDIDATES],
        visible=face.outline.visible if face else min(1.0, float(match.agreed.mean()) / 0.7),
    )


def _playing_sighting(picture: Pyramid, card: PlayingCard) -> Sighting:
    visible = card.face.outline.visible if card.face else 0.2
    corners, fitted = snapped(picture, card.corners()) if visible > 0.6 else (card.corners(), False)
    likeliest = np.argsort(-card.chances)[:_CANDIDATES]
    return Sighting(
        card.id,
        card.confidence >= SURE,
        card.confidence,
        to_corners(corners),
        estimated=not fitted,
        deck="playing",
        candidates=tuple(IDS[n] for n in likeliest if card.chances[n] > 0.002 * card.confidence),
        visible=visible,
    )


def _one_each(sightings: list[Sighting]) -> list[Sighting]:
    """Drops each doubtful sighting that is only another view of a surer one."""
    kept: list[tuple[Sighting, Array]] = []
    for sighting in sorted(
        sightings, key=lambda each: (each.sure and each.named, each.confidence), reverse=True
    ):
        corners = np.array(sighting.corners, np.float32)
        repeats = (
            overlap(corners, other) > 0.7 or (surer.visible > 0.8 and within(corners, other))
            for surer, other in kept
        )
        if (sighting.sure and sighting.named) or not any(repeats):
            kept.append((sighting, corners))
    return [sighting for sighting, _ in kept]
