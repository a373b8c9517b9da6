"""Fetches the art, makes the scenes, and trains and exports the networks.

    python -m models.train [NETWORK...]

Stop it at any time: the same command goes on from the last checkpoint.
"""

import argparse
import importlib
import time
from random import Random

import cv2
import torch

from datasets.scenes import store
from deckseer.recognizer import Recognizer
from deckseer.recognizer.decks.deck import RIDER_WAITE_SMITH
from models.training.lesson import train

SCENES = 34_000
STEPS = {"finder": 30_500, "index": 13_000, "face": 14_500, "matcher": 3_400}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "networks", nargs="*", default=[*STEPS], help=f"any of {', '.join(STEPS)}; all by default"
    )
    parser.add_argument("--steps", type=int, help="train up to this step, in place of the shipped count")
    parser.add_argument("--scenes", type=int, default=SCENES, help="make at least this many scenes first")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="the longest for each network")
    parser.add_argument(
        "--from-shipped", action="store_true", help="with no checkpoint, start from the shipped weights"
    )
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    if args.scenes:
        store.fill(args.scenes)
    for name in args.networks:
        if name not in STEPS:
            parser.error(f"no network is called {name}")
        torch.manual_seed(0)
        lesson = getattr(importlib.import_module(f"models.training.{name}"), f"{name.title()}Lesson")
        # A resumed run must not see the same batches again.
        steps = args.steps or STEPS[name]
        if not train(lesson(Random(time.time_ns())), steps, args.minutes, args.from_shipped):
            print(f"{name}: out of time; run again to go on")
    Recognizer([RIDER_WAITE_SMITH])  # Stores the built-in deck's descriptors beside the weights.


if __name__ == "__main__":
    main()
