"""Goes past the limits in docs/limits.md, then measures how cost grows below them. Needs Linux or macOS.

python -m datasets.benchmarks.limits [--only commands|server|growth]

Every process runs under a cap on memory and processor time. The exit status is 1 unless each try was refused
in one line that gives the limit. A machine too busy to answer 150 requests a second can't reach that limit.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from datasets.benchmarks.limits_server import try_crowds, try_requests
from datasets.benchmarks.limits_tries import MB, Try, cost_of, jpeg_claiming, png_claiming, zip_claiming

MEMORY_CAP = 2_000_000_000
CPU_SECONDS_CAP = 120


def try_commands(folder: Path) -> Iterator[Try]:
    def file(name: str, content: bytes | int) -> list[str]:
        with (folder / name).open("wb") as made:
            made.write(content) if isinstance(content, bytes) else made.truncate(content)
        return [name]

    read, add, load = ["read"], ["deck", "add", "mine"], ["table", "import"]
    many, extras = ({f"extra-{number}.jpg": 0 for number in range(count)} for count in (2001, 202))
    heavy = {f"{number}.jpg": 99 * MB for number in range(21)}
    for what, expected, words in [
        ("a PNG of 900 megapixels", "65 mega", read + file("a.png", png_claiming(30_000, 30_000))),
        ("a PNG of 66 megapixels", "65 megapixels", read + file("b.png", png_claiming(11_000, 6000))),
        ("a JPEG of 121 megapixels", "120 megapixels", read + file("c.jpg", jpeg_claiming(11_000, 11_000))),
        ("a side of 30,001 pixels", "30000 pixels", read + file("d.png", png_claiming(30_001, 1))),
        ("a picture of 301 MB", "300 MB", read + file("e.jpg", 301 * MB)),
        ("a zip of 2,001 files", "2000 files", add + file("a.zip", zip_claiming(many))),
        ("a zip entry of 101 MB", "100 MB", add + file("b.zip", zip_claiming({"tower.jpg": 101 * MB}))),
        ("a zip of over 2 GB", "2 GB", add + file("c.zip", zip_claiming(heavy))),
        ("a zip entry outside it", "outside", add + file("d.zip", zip_claiming({"../tower.jpg": 0}))),
        ("a description of 201 kB", "200 kB", add + file("deck.toml", b"#" * 201_000)),
        ("a deck of 202 cards", "200 cards", add + file("e.zip", zip_claiming(extras))),
        ("a deck's name of 61", "60", ["deck", "add", "n" * 61, "a.png"]),
        ("a card's name of 256", "255", ["resolve", "fate", "n" * 256]),
        ("a question of 1,001 cards", "1,000", ["resolve", "fate", *["3W"] * 1001]),
        ("an import of 101 MB", "100 MB", load + file("a.json", 101 * MB)),
        ("an import 100,000 deep", "32 deep", load + file("b.json", b"[" * 100_000)),
    ]:
        with subprocess.Popen(
            [sys.executable, "-m", "deckseer.service.cli.main", *words],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            assert process.stderr
            said = process.stderr.read().strip()
            _, status, usage = os.wait4(process.pid, 0)
        yield Try(what, expected, os.waitstatus_to_exitcode(status) == 1, said, cost_of(usage))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=("commands", "server", "growth"))
    only = parser.parse_args().only
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
    if sys.platform == "linux":  # macOS does not enforce it.
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    held = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["DECKSEER_DATA"] = str(folder / "data")
        for part, tries in (("commands", try_commands), ("server", try_requests), ("server", try_crowds)):
            for each in tries(folder) if only in (None, part) else ():
                verdict = "ok" if each.held else "FAIL"
                print(
                    f"{verdict:4}  {part:8}  {each.what:26}  {each.cost:19}  {each.said[-150:]}", flush=True
                )
                held &= each.held
        if only in (None, "growth"):
            # Imported last, since a command's peak memory starts from that of this process.
            from datasets.benchmarks.limits_growth import report

            report(folder)
    return int(not held)


if __name__ == "__main__":
    sys.exit(main())
