"""Picture files as people have them, decoded to BGR arrays the way up that a viewer shows them."""

import io
import math
import stat
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from deckseer.recognizer.photo_files import SIGNATURES, printable
from deckseer.rules.errors import InvalidError

Pixels = NDArray[np.uint8]

MAX_BYTES = 300_000_000
MAX_JPEG_PIXELS = 120_000_000  # A JPEG can be decoded at reduced size; the other formats can't.
MAX_PIXELS = 65_000_000
MAX_SIDE = 30_000
WORKING_PIXELS = 13_000_000

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_EXIF_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow warns of odd metadata and of large pictures. We cope with the first and have our own limits.
warnings.filterwarnings("ignore", module=r"PIL\.")


class PhotoError(InvalidError):
    """A file that can't be read as a picture."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{printable(name)}: {cause}")
        self.cause = cause


@dataclass(frozen=True)
class Photo:
    """`width` and `height` are what a viewer shows; the `image` of a very large photo is smaller."""

    image: Pixels
    width: int
    height: int


def load_photo(path: str | Path) -> Pixels:
    """The picture in a file, reduced if it is over `WORKING_PIXELS`."""
    return open_photo(Path(path), str(path)).image


def decode_photo(data: bytes, name: str) -> Pixels:
    """The picture in these bytes, reduced if it is over `WORKING_PIXELS`. Errors call it `name`."""
    return open_photo(data, name).image


def open_photo(source: Path | bytes, name: str, pixels: int = WORKING_PIXELS) -> Photo:
    """Decodes a file or its bytes to at most about `pixels`. The content decides the format."""
    if isinstance(source, bytes):
        return _decode(io.BytesIO(source), name, pixels)
    try:
        status = source.stat()
        if stat.S_ISDIR(status.st_mode):
            raise PhotoError(name, "a folder, not a picture")
        if status.st_size > MAX_BYTES:
            raise PhotoError(name, f"the file is over the limit of {MAX_BYTES // 10**6} MB")
        with source.open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read(MAX_BYTES)), name, pixels)
    except FileNotFoundError:
        raise PhotoError(name, "no such file") from None
    except OSError as error:
        raise PhotoError(name, (error.strerror or str(error)).lower()) from None


def _decode(file: IO[bytes], name: str, pixels: int) -> Photo:
    head = file.read(32)
    file.seek(0)
    if not head:
        raise PhotoError(name, "the file is empty")
    try:
        with Image.open(file, formats=_formats(head, name)) as picture:
            _check_size(picture, name)
            return _as_shown(picture, pixels)
    except PhotoError:
        raise
    except Image.DecompressionBombError:
        limit = MAX_JPEG_PIXELS if head.startswith(b"\xff\xd8") else MAX_PIXELS
        raise PhotoError(name, f"too large: over the limit of {limit // 10**6} megapixels") from None
    except MemoryError:
        raise PhotoError(name, "there is not enough memory to decode it") from None
    except Exception as error:  # Decoders raise nearly every kind of error on damaged input.
        if isinstance(error, UnidentifiedImageError) and not SIGNATURES.match(head):
            raise PhotoError(name, "not an image (JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP or GIF)") from None
        raise PhotoError(name, "the image is cut off or damaged") from None


def _formats(head: bytes, name: str) -> list[str]:
    """The decoders to try. Pillow has many more, and some of them run other programs."""
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS and b"avif" not in head:
        try:
            import pillow_heif
        except ImportError:
            raise PhotoError(name, "HEIC needs the extra deckseer[heic]: pip install pillow-heif") from None
        pillow_heif.register_heif_opener(thumbnails=False)
        return ["HEIF"]
    if head.startswith((b"\xff\xd8", b"\x89PNG")):
        return ["JPEG", "PNG"]
    Image.init()
    return [each for each in _FORMATS if each in Image.OPEN]


def _check_size(picture: Image.Image, name: str) -> None:
    width, height = picture.size
    limit = MAX_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else MAX_PIXELS
    if width * height > limit:
        raise PhotoError(
            name, f"too large: {width}×{height} is over the limit of {limit // 10**6} megapixels"
        )
    if max(width, height) > MAX_SIDE:
        raise PhotoError(name, f"too large: {width}×{height} is over the limit of {MAX_SIDE} pixels a side")


def _as_shown(picture: Image.Image, pixels: int) -> Photo:
    width, height = stored = picture.size
    step = _reduction(picture, pixels)
    if step > 1:
        step = 2 ** math.ceil(math.log2(step))
        picture.draft(None, (max(1, width // step), max(1, height // step)))
    drafted = picture.size != stored
    picture.load()
    if not drafted:  # The TIFF decoder turns the picture itself.
        width, height = picture.size
    turn = _turn(picture)
    image = _reduced(picture, _reduction(picture, pixels))
    picture.close()
    if turn is not None:
        turned = image.transpose(turn)
        if turn not in (_TURNS[2], _TURNS[3], _TURNS[4]):
            width, height = height, width
        image = turned
    return Photo(_to_bgr(image), width, height)


def _reduction(picture: Image.Image, pixels: int) -> int:
    return math.ceil(math.sqrt(picture.width * picture.height / pixels))


def _turn(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(picture.getexif().get(_EXIF_ORIENTATION, 1))
    except Exception:  # Damaged metadata; a viewer would show the picture as stored.
        return None


def _strips(picture: Image.Image, rows: int) -> Iterator[tuple[int, Image.Image]]:
    """Working a strip at a time saves a full-size copy at every conversion."""
    for top in range(0, picture.height, rows):
        yield top, picture.crop((0, top, picture.width, min(top + rows, picture.height)))


def _reduced(picture: Image.Image, step: int) -> Image.Image:
    result = Image.new("RGB", (math.ceil(picture.width / step), math.ceil(picture.height / step)))
    white = _white_level(picture)
    for top, strip in _strips(picture, 256 * step):
        result.paste(_to_rgb(strip, white).reduce(step), (0, top // step))
    return result


def _white_level(picture: Image.Image) -> float | None:
    """The value of white in a grey picture of more than eight bits."""
    if picture.mode.startswith("I"):
        return 65535
    if picture.mode == "F":
        return 1 if np.max(picture.getextrema()) <= 1 else 255
    return None


def _to_rgb(strip: Image.Image, white: float | None) -> Image.Image:
    if white:
        grey = np.nan_to_num(np.asarray(strip, np.float32)) * (255 / white)
        return Image.fromarray(grey.round().clip(0, 255).astype(np.uint8)).convert("RGB")
    if strip.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA")).convert(
            "RGB"
        )
    return strip.convert("RGB")


def _to_bgr(image: Image.Image) -> Pixels:
    result = np.empty((image.height, image.width, 3), np.uint8)
    for top, strip in _strips(image, 256):
        rows = np.frombuffer(strip.tobytes("raw", "BGR"), np.uint8)
        result[top : top + strip.height] = rows.reshape(strip.height, strip.width, 3)
    return result
