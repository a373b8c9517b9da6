import cv2
import pytest

from deckseer.recognizer import Recognizer
from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from deckseer.recognizer.live.advice import advise
from deckseer.recognizer.live.observer import Observer
from deckseer.recognizer.simulator import Footage, Script
from deckseer.recognizer.sources import Orientation
from tests.recognizer.live.stand_in import StandIn


def troubles(spoil, card="the-sun", length=0.45):
    script = Script("tarot" if card == "the-sun" else "playing", size=(640, 360), card_length=length)
    script.already(card)
    footage = Footage(script)
    image = footage.read().image
    return [advice.trouble for advice in advise(spoil(image), StandIn(footage).read(image))]


@pytest.mark.parametrize("card", ["the-sun", "2-of-clubs", "queen-of-hearts"])
def test_a_good_picture_needs_no_advice(card):
    assert troubles(lambda image: image, card) == []


@pytest.mark.parametrize(
    ("trouble", "spoil"),
    [
        ("dark", lambda image: image // 5),
        ("blurred", lambda image: cv2.GaussianBlur(image, (0, 0), 3)),
        ("glare", lambda image: cv2.circle(image, (320, 160), 32, (255, 255, 255), -1)),
    ],
)
def test_a_spoilt_picture(trouble, spoil):
    assert troubles(spoil) == [trouble]


def test_small_cards():
    assert troubles(lambda image: image, length=0.2) == ["small"]


@pytest.mark.parametrize(("mirror", "expected"), [(False, ["mirrored"]), (True, [])])
def test_a_mirrored_camera_is_noticed_until_it_is_set_right(mirror, expected):
    script = Script(size=(640, 360), card_length=0.5)
    script.already("the-magician")
    script.wait(3)
    footage, observer = Footage(script), Observer(Recognizer([RIDER_WAITE_SMITH], playing=False))
    while frame := footage.read():
        observer.see(Orientation(mirror).apply(Orientation(mirror=True).apply(frame)))
    assert [advice.trouble for advice in observer.advice] == expected
