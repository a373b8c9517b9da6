import io
import random
import struct
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from deckseer.recognizer.annotate import annotate
from deckseer.recognizer.photo_files import files_under
from deckseer.recognizer.photo_reading import read_photo
from deckseer.recognizer.photos import PhotoError, decode_photo, load_photo, open_photo
from deckseer.recognizer.sighting import Sighting
from tests.recognizer.decks.props import encoded, scan, write

CLEAN = scan("the-sun")
PICTURE = Image.fromarray(CLEAN[..., ::-1])
T = Image.Transpose
pytestmark = pytest.mark.filterwarnings("ignore:Image size", "ignore::UserWarning")
STORED = {
    2: T.FLIP_LEFT_RIGHT, 3: T.ROTATE_180, 4: T.FLIP_TOP_BOTTOM, 5: T.TRANSPOSE, 6: T.ROTATE_90,
    7: T.TRANSVERSE, 8: T.ROTATE_270,
}  # fmt: skip


def saved(picture, kind, orientation=None, **options):
    if orientation:
        options["exif"] = Image.Exif()
        options["exif"][0x0112] = orientation
        picture = picture.transpose(STORED[orientation])
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def difference(image, expected=CLEAN):
    assert image.shape == expected.shape
    assert image.dtype == np.uint8
    return np.abs(image.astype(int) - expected).mean()


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_exif_rotation_is_applied(kind, orientation):
    photo = open_photo(saved(PICTURE, kind, orientation), "a")
    assert difference(photo.image) < 10
    assert (photo.width, photo.height) == PICTURE.size


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGBA", "PNG"), ("P", "PNG"), ("P", "GIF"), ("CMYK", "JPEG"), ("CMYK", "TIFF"), ("RGB", "BMP")],
)
def test_colour_modes_read_like_the_clean_photo(mode, kind):
    picture = PICTURE.quantize() if mode == "P" else PICTURE.convert(mode)
    assert difference(decode_photo(saved(picture, kind), "wrong.jpg")) < 10


def test_sixteen_bits_are_scaled_not_clipped():
    assert difference(decode_photo(encoded(CLEAN.astype(np.uint16) * 257, ".png"), "a")) < 1
    grey = CLEAN[..., 1]
    assert (
        difference(decode_photo(encoded(grey.astype(np.uint16) * 257, ".png"), "a"), np.dstack([grey] * 3))
        < 1
    )


def test_what_is_transparent_is_white():
    assert decode_photo(saved(Image.new("RGBA", (9, 9), (255, 0, 0, 0)), "PNG"), "a").min() == 255


def test_heic_reads_with_the_extra_and_says_what_to_install_without(monkeypatch):
    pytest.importorskip("pillow_heif").register_heif_opener()
    data = saved(PICTURE, "HEIF", quality=90)
    assert difference(decode_photo(data, "a.heic")) < 10
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(PhotoError, match=r"a\.heic: .*\[heic\]: pip install pillow-heif"):
        decode_photo(data, "a.heic")


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_reduced_and_its_corners_are_not(kind):
    photo = open_photo(saved(PICTURE.resize((800, 1200)), kind, 6), "a", pixels=100_000)
    assert photo.image.shape == (300, 200, 3)

    class WholePicture:
        def read(self, image):
            return [Sighting("the-sun", True, 1, ((0, 0), (200, 0), (200, 300), (0, 300)))]

    [card] = read_photo(WholePicture(), photo, "a").to_json()["cards"]
    assert card["corners"] == [[0, 0], [800, 0], [800, 1200], [0, 1200]]


def png_claiming(width, height):
    data = bytearray(saved(Image.new("L", (1, 1)), "PNG"))
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not an image"),
        (saved(PICTURE, "JPEG")[:4000], "cut off"),
        (saved(PICTURE, "JPEG")[:30], "cut off"),
        (saved(PICTURE, "PNG")[:4000], "cut off"),
        (saved(PICTURE, "WEBP")[:4000], "cut off"),
        (png_claiming(30_000, 30_000), "too large"),
        (png_claiming(10_000, 10_000), "too large"),
        (png_claiming(1, 1_000_000), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    write(tmp_path, {"塔.jpg": data})
    with pytest.raises(PhotoError, match=f"塔.jpg: .*{cause}"):
        load_photo(tmp_path / "塔.jpg")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP"])
def test_damage_gives_a_picture_or_a_refusal(kind):
    chance, data = random.Random(kind), saved(PICTURE.resize((30, 50)), kind, 6)
    for _ in range(40):
        damaged = bytearray(data)
        damaged[chance.randrange(200)] = chance.randrange(256)
        try:
            assert decode_photo(bytes(damaged), "a").shape[2] == 3
        except PhotoError as error:
            assert "\n" not in str(error)


def test_a_folder_is_listed_in_natural_order_without_clutter(tmp_path):
    names = ["10.jpg", "2.jpg", ".DS_Store", "Thumbs.db", "._2.jpg", "__MACOSX/2.jpg", "more/1.jpg"]
    write(tmp_path, dict.fromkeys(names, b""))
    assert [path.name for path in files_under(tmp_path)] == ["2.jpg", "10.jpg", "1.jpg"]


def test_annotating_draws_on_a_copy():
    image = np.zeros((200, 300, 3), np.uint8)
    drawn = annotate(image, [Sighting("death", True, 1, ((100, 20), (190, 20), (190, 180), (100, 180)))])
    assert not image.any()
    assert drawn[20, 150].any()
    assert drawn[92:108, 130:160].any()
    assert not drawn[:, :80].any()
