"""Draws a script's table as a webcam would see it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from deckseer.recognizer import geometry
from deckseer.recognizer.sighting import Corners
from deckseer.recognizer.simulator import sprites
from deckseer.recognizer.simulator.script import PROPS, Script
from deckseer.recognizer.simulator.stage import ARM, HAND
from deckseer.recognizer.simulator.timeline import Item, Shot, Values
from deckseer.recognizer.sources.source import Image

_RIM = 8  # Pixels around a sprite for its shadow.
_KEPT = 24  # Sprites.


class Camera:
    """`noise` is in grey levels, and `tilt` is how much narrower the far edge of the table looks.

    `art` has pictures by card id, or for `face-down`, to use in place of the built-in ones.
    """

    def __init__(
        self, script: Script, *, noise: float = 2, tilt: float = 0, art: Mapping[str, Path] | None = None
    ) -> None:
        self.script = script
        self._tilt, self._art = tilt, art or {}
        self._size = width, height = script.stage.size
        self._cloth = sprites.cloth(self._size, script.seed)
        self._sprite = lru_cache(_KEPT)(self._make_sprite)
        self._drawn: tuple[Shot, Image] | None = None
        self._bare: tuple[Values, Image] | None = None
        self._lying: tuple[tuple[Item, ...], Image] = (), self._cloth
        grain = np.random.default_rng(script.seed).standard_normal((height + 64, width + 64, 3), np.float32)
        # Adding and subtracting bytes is several times quicker than adding signed numbers to them.
        self._grain = [np.rint(grain * way * noise).clip(0, 255).astype(np.uint8) for way in (1, -1)]

    def frame(self, t: float) -> Image:
        shot = self.script.stage.shot(t)
        shot = replace(shot, light=round(shot.light, 2))
        if self._drawn is None or self._drawn[0] != shot:
            self._drawn = shot, self._draw(shot)
        x, y = divmod(round(t * 1000) * 7919 % 4093, 64)
        lighter, darker = (each[y : y + self._size[1], x : x + self._size[0]] for each in self._grain)
        image = cv2.add(self._drawn[1], lighter)
        return cv2.subtract(image, darker, image)

    def outline(self, item: Item, shot: Shot) -> Corners:
        """Where an item's corners fall in the frame."""
        a, b, c, d = cv2.perspectiveTransform(np.array([item.corners]), self._view(shot))[0].tolist()
        return (a[0], a[1]), (b[0], b[1]), (c[0], c[1]), (d[0], d[1])

    def _draw(self, shot: Shot) -> Image:
        image = self._table(shot)
        if shot.shadow[2]:
            cv2.multiply(image, self._shade(*shot.shadow), image, scale=1 / 255)
        if shot.blur > 0.3:
            image = cv2.GaussianBlur(image, (0, 0), shot.blur)
        return image if shot.light == 1 else cv2.convertScaleAbs(image, image, alpha=shot.light)

    def _table(self, shot: Shot) -> Image:
        """The cloth, and the items that have not moved since the last shot, are drawn once and kept."""
        view, items = self._view(shot), shot.items
        if self._bare is None or self._bare[0] != shot.camera:
            cloth = cv2.warpPerspective(self._cloth, view, self._size, borderMode=cv2.BORDER_REFLECT)
            self._bare, self._lying = (shot.camera, cloth), ((), cloth)
        before = self._drawn[0].items if self._drawn else ()
        pairs = enumerate(zip(items, before, strict=False))
        still = next((n for n, (a, b) in pairs if a != b), min(len(items), len(before)))
        if self._lying[0] != items[:still]:
            kept, base = self._lying
            if kept != items[:still][: len(kept)]:
                kept, base = (), self._bare[1]
            self._lying = items[:still], self._pasted(base, items[len(kept) : still], shot)
        return self._pasted(self._lying[1], items[still:], shot)

    def _pasted(self, base: Image, items: tuple[Item, ...], shot: Shot) -> Image:
        image, view = base.copy(), self._view(shot)
        for item in items:
            sprite = self._sprite(item.look, bool(self._tilt or any(shot.camera)))
            height, width = sprite.shape[:2]
            inner = np.array([(_RIM, _RIM), (width - _RIM, _RIM), (width - _RIM, height - _RIM)], np.float32)
            flat = cv2.getAffineTransform(inner, np.array(item.corners[:3], np.float32))
            place = view @ np.vstack([flat, (0, 0, 1)])
            corners = geometry.project(geometry.rectangle(width, height), place)
            shown, part = cv2.intersectConvexConvex(corners, geometry.rectangle(*self._size))
            if shown <= 0:
                continue
            left, top, across, down = cv2.boundingRect(part)
            left, top = max(left, 0), max(top, 0)
            under = image[top : top + down, left : left + across]
            if under.size:
                place = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ place
                layer = cv2.warpPerspective(sprite, place, under.shape[1::-1])
                clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
                under[:] = cv2.add(
                    cv2.multiply(under, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR)
                )
        return image

    def _make_sprite(self, look: str, soft: bool) -> Image:
        """Its colours, and how much of the table it hides with its shadow. Seen askew, it is `soft`."""
        unit = self.script.stage.card_length
        if look == HAND:
            sprite = sprites.hand_sprite((round(0.9 * unit), round(ARM * unit)), self.script.seed)
        elif look in PROPS:
            sprite = sprites.prop_sprite(look, (round(PROPS[look][0] * unit), round(PROPS[look][1] * unit)))
        else:
            size = round(self.script.card_width), round(unit)
            sprite = sprites.card_sprite(look, self.script.kind, size, self._art)
        sprite = np.pad(sprite, ((_RIM, _RIM), (_RIM, _RIM), (0, 0)))
        alpha = np.ascontiguousarray(sprite[..., 3])
        shadow = cv2.GaussianBlur(np.roll(alpha, (1, 1), (0, 1)), (0, 0), 3 if look == HAND else 1.5)
        sprite = cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA)
        sprite[..., 3] = np.maximum(alpha, shadow // 2)
        return cv2.GaussianBlur(sprite, (3, 3), 0.47) if soft else sprite

    def _shade(self, x: float, y: float, depth: float) -> Image:
        width, height = self._size
        across, down = np.meshgrid(np.linspace(0, width, 48), np.linspace(0, height, 27))
        reach = np.hypot((across - x) / (0.22 * width), (down - y) / (0.6 * height))
        shade: Image = (255 * (1 - depth * np.clip(3 * (1 - reach), 0, 1))).astype(np.uint8)
        return np.asarray(cv2.cvtColor(cv2.resize(shade, self._size), cv2.COLOR_GRAY2BGR))

    def _view(self, shot: Shot) -> Image:
        width, height = self._size
        x, y, angle = shot.camera
        knock = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1), (0, 0, 1)])
        knock[:2, 2] += x, y
        square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        near = square + np.array([(0, 0), (0, 0), (1, 0), (-1, 0)], np.float32) * self._tilt * width / 2
        return np.asarray(knock @ cv2.getPerspectiveTransform(square, near.astype(np.float32)))
