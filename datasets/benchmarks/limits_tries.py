"""For `limits`: a try at a limit, and small files that claim to be past one."""

import io
import resource
import struct
import sys
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

MB = 1_000_000


@dataclass(frozen=True)
class Try:
    """`said` is the refusal, which should hold `expected`."""

    what: str
    expected: str
    refused: bool
    said: str
    cost: str

    @property
    def held(self) -> bool:
        return self.refused and self.expected in self.said and "\n" not in self.said


def png_claiming(width: int, height: int) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, (header, b"IDAT" + zlib.compress(b"\0"), b"IEND")))


def jpeg_claiming(width: int, height: int) -> bytes:
    frame = b"\xff\xc0" + struct.pack(">HBHHB", 11, 8, height, width, 1) + b"\x01\x11\x00"
    return b"\xff\xd8" + frame + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00\xff\xd9"


def zip_claiming(sizes: Mapping[str, int]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, size in sizes.items():
            archive.writestr(name, b"")
            archive.getinfo(name).file_size = size
    return file.getvalue()


def cost_of(usage: resource.struct_rusage) -> str:
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"CPU {usage.ru_utime + usage.ru_stime:.2f} s, {peak / MB:.0f} MB"
