"""Where something has really come or gone. A card is neither played nor taken anywhere else.

Hunting focus and a trembling camera set every edge moving, but only mix each cell's colour with that of its
neighbours. A hand or a card brings a colour of its own.
"""

import cv2
import numpy as np

from deckseer.recognizer.live.planes import SQUARE, Mask, Plane


class Reach:
    """`at` has the second at which something last came to each cell, or left it."""

    def __init__(self, tones: Plane, t: float) -> None:
        self.at = np.full(tones.shape[:2], -np.inf)
        self._before, self._renewed_at = tones, t

    def update(self, tones: Plane, t: float) -> None:
        """`tones` has the colour of each cell. They are compared with older ones, so slow hands count too."""
        reached, light = _replaced(self._before, tones)
        self.at[reached] = t
        if t - self._renewed_at >= 1 or light > 4:
            self._before, self._renewed_at = tones, t
        else:
            cv2.copyTo(tones, reached.view(np.uint8), self._before)

    def restart(self, before: Plane, after: Plane, t: float) -> None:
        """Forgets all but the difference between these two views."""
        self.at = np.where(_replaced(before, after)[0], t, -np.inf)

    def since(self, cells: Mask, t: float) -> bool:
        return bool(np.count_nonzero(self.at[cells] >= t) >= 2)


def _replaced(before: Plane, after: Plane) -> tuple[Mask, float]:
    """The cells whose colour is new, and by how much the light has changed."""
    shift = cv2.subtract(after, before, dtype=cv2.CV_32F)
    sample = np.sort(shift[::4, ::4].reshape(-1, 3), 0)
    light = sample[len(sample) // 2]
    contrast = cv2.max(*(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, SQUARE) for each in (before, after)))
    excess = cv2.addWeighted(
        cv2.absdiff(shift, np.array([*light, 0], float)), 1, contrast, -0.5, 0, dtype=cv2.CV_32F
    )
    swing = float(np.abs(light).max())  # Dark and pale things do not dim quite in step.
    return np.asarray(cv2.inRange(excess, np.full(3, -255.0), np.full(3, 7 + 0.7 * swing)) == 0), swing
