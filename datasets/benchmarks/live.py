"""Measures the live table: `python -m datasets.benchmarks.live clips|draws|still|memory`."""

import argparse
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2

from datasets.benchmarks.evenings import SCENES, Evening
from datasets.benchmarks.live_score import Score, score
from deckseer.recognizer import Recognizer
from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from deckseer.recognizer.live import watch
from deckseer.recognizer.live.watcher import Watcher
from deckseer.recognizer.simulator import Answer, Script, write_video
from deckseer.recognizer.sources import open_source
from deckseer.rules.cards import TAROT_DECK

_DRAWS_AN_EVENING = 25


def clips(args: argparse.Namespace) -> None:
    """Scores each video in a folder against the JSON of the same name, and times it."""
    for answers_path in sorted(args.folder.glob("*.json")):
        answers = [Answer(each["t"], each["id"]) for each in json.loads(answers_path.read_text())]
        recognizer = Recognizer([RIDER_WAITE_SMITH], threads=args.threads)
        began, cpu = time.perf_counter(), time.process_time()
        source = open_source(answers_path.with_suffix(".mp4"))
        result = score(answers, list(watch(source, recognizer)))
        wall, cpu = time.perf_counter() - began, time.process_time() - cpu
        print(f"{source.name}: {result}")
        print(
            f"  {source.now:.0f} s in {wall:.1f} s ({source.now / wall:.1f} times as fast), CPU {cpu:.1f} s"
        )
        for t, kind, detail in result.faults:
            print(f"  {t:.2f} s {kind}: {detail}")


def draws(args: argparse.Namespace) -> None:
    """Scores generated evenings, with no hint of the deck in play, and prints the total after each."""
    seeds = range(args.seed, args.seed - (-args.count // _DRAWS_AN_EVENING))
    total = Score()
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        for seed, result in zip(seeds, pool.map(partial(_play, only=args.only), seeds), strict=True):
            total.add(result)
            for t, kind, detail in result.faults:
                print(f"  seed {seed}, {t:.2f} s {kind}: {detail}")
            print(f"Seeds {seeds[0]} to {seed}, {total}", flush=True)


def still(args: argparse.Namespace) -> None:
    """The cost of a table of ten cards where nothing happens, with the decoding of 720p MJPEG."""
    script = Script(card_length=0.28)
    for n, card in enumerate(TAROT_DECK[:10]):
        script.already(card.id, (0.14 + 0.18 * (n % 5), 0.28 + 0.44 * (n // 5)))
    opening = 5
    script.wait(opening + args.seconds)
    with tempfile.TemporaryDirectory() as folder:
        source = open_source(write_video(script, Path(folder) / "still.avi"))
        watcher = Watcher(source, Recognizer([RIDER_WAITE_SMITH]))
        for _ in watcher.steps():
            if source.now <= opening:
                cpu = time.process_time()
    share = (time.process_time() - cpu) / (source.now - opening)
    print(f"{len(watcher.cards())} cards in view cost {share:.1%} of one core")


def memory(args: argparse.Namespace) -> None:
    """Resident memory over hours of footage, with a scene every minute or so: about 300 draws in four."""
    evening = Evening(args.seed, 1, size=(args.width, args.width * 9 // 16))
    script, seconds = evening.script, args.hours * 3600
    due, drawn = 0.0, []
    cv2.setNumThreads(1)
    for _, events in Watcher(evening.footage, Recognizer([RIDER_WAITE_SMITH], threads=1)).steps():
        now = evening.footage.now
        drawn += [event for event in events if event.is_draw]
        if now >= due:
            print(f"{now / 60:5.0f} min, {len(drawn):4} draws: {_resident() / 2**20:.1f} MB", flush=True)
            due += seconds / 16
        if script.duration - now < 0.5 and now < seconds:
            script.stage.forget(now)
            script.wait(50)
            evening.play_scene()
    result = score(script.answers, drawn)
    for t, kind, detail in result.faults:
        print(f"  {t:.2f} s {kind}: {detail} ({evening.scene_at(t)})")
    print(result)


def _play(seed: int, only: list[str]) -> Score:
    cv2.setNumThreads(1)
    evening = Evening(seed, _DRAWS_AN_EVENING, only=only)
    result = score(
        evening.script.answers, list(watch(evening.footage, Recognizer([RIDER_WAITE_SMITH], threads=1)))
    )
    result.faults = [(t, kind, f"{detail} ({evening.scene_at(t)})") for t, kind, detail in result.faults]
    return result


def _resident() -> int:
    """Bytes in use now, or at their peak where the system tells only that."""
    if sys.platform == "linux":
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.benchmarks.live")
    commands = parser.add_subparsers(required=True)
    options = {
        run: commands.add_parser(run.__name__, help=run.__doc__) for run in (clips, draws, still, memory)
    }
    for run, each in options.items():
        each.set_defaults(run=run)
    options[clips].add_argument("folder", type=Path)
    options[clips].add_argument("--threads", type=int)
    options[draws].add_argument("--count", type=int, default=2000)
    options[draws].add_argument(
        "--seed", type=int, default=5000, help="the first; those below 5000 are for tuning"
    )
    options[draws].add_argument("--jobs", type=int, default=2)
    options[draws].add_argument("--only", nargs="+", default=[], choices=SCENES, metavar="SCENE")
    options[still].add_argument("--seconds", type=float, default=30)
    options[memory].add_argument("--hours", type=float, default=4)
    options[memory].add_argument("--seed", type=int, default=5000)
    options[memory].add_argument("--width", type=int, default=1280)
    args = parser.parse_args(argv)
    args.run(args)


if __name__ == "__main__":
    main()
