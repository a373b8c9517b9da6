"""One network's training: the loop, its checkpoints, and the export to ONNX."""

import copy
import shutil
import time
import warnings
from abc import ABC, abstractmethod
from collections import defaultdict
from pathlib import Path
from typing import ClassVar

import torch
from torch import Tensor, nn

from datasets.art.packages import CACHE
from deckseer.recognizer.reading.networks import WEIGHTS
from models.training.layers import quick_precision
from models.training.optimiser import Optimiser
from models.training.restore import restore

CHECKPOINTS = CACHE / "checkpoints"
UNJUDGED = -100  # The label that PyTorch's cross-entropy leaves out.


class Lesson(ABC):
    name: ClassVar[str]
    outputs: ClassVar[tuple[str, ...]]
    example: ClassVar[tuple[int, ...]]
    free_axes: ClassVar[tuple[int, ...]] = (0,)
    rate: ClassVar[float]
    network: nn.Module

    @abstractmethod
    def losses(self) -> dict[str, Tensor]:
        """The parts of the loss on a fresh batch."""

    def predict(self, pictures: Tensor) -> list[Tensor]:
        """The network's outputs, computed at the quickest precision and given in full."""
        with quick_precision():
            return [each.float() for each in self.network(pictures)]

    def refresh(self) -> None:  # noqa: B027
        """Called at each checkpoint, to take in new scenes."""

    def export(self, network: nn.Module, path: Path) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            torch.onnx.export(
                network.eval(),
                (torch.zeros(self.example, dtype=torch.uint8),),
                path,
                input_names=["pictures"],
                output_names=list(self.outputs),
                dynamic_axes={"pictures": {axis: f"axis{axis}" for axis in self.free_axes}},
                opset_version=17,
                dynamo=False,
            )


def _rate(step: int, steps: int) -> float:
    """Warms up, holds, and falls over the last 70%, so that a run can be resumed with more steps."""
    return min((step + 1) / 150, 1, 0.01 + (steps - step) / (0.7 * steps))


def train(lesson: Lesson, steps: int, minutes: float, from_shipped: bool) -> bool:
    """Trains on from the last checkpoint for at most so long. True once the finished network is in place."""
    network = lesson.network.to(memory_format=torch.channels_last)
    path, step = CHECKPOINTS / f"{lesson.name}.pt", 0
    shipped = WEIGHTS / f"{lesson.name}.onnx"
    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    if from_shipped and not path.exists():
        restore(network, shipped, lesson.losses)
    average = copy.deepcopy(network)
    optimiser = Optimiser(network, lesson.rate)
    if path.exists():
        saved = torch.load(path)
        network.load_state_dict(saved["network"])
        average.load_state_dict(saved["average"])
        optimiser.load_state_dict(saved["optimiser"])
        step = saved["step"]
    start = last_saved = time.monotonic()
    history: dict[str, list[float]] = defaultdict(list)
    while step < steps and last_saved - start < 60 * minutes:
        losses = lesson.losses()
        torch.stack([*losses.values()]).sum().backward()
        optimiser.step(_rate(step, steps))
        step += 1
        if step % 4 == 0:
            for kept, new in zip(average.state_dict().values(), network.state_dict().values(), strict=True):
                if kept.is_floating_point():
                    kept.lerp_(new, max(0.03, 40 / (step + 40)))
        for name, loss in losses.items():
            history[name].append(loss.item())
        if step == steps or time.monotonic() - last_saved > 90:
            states = {"network": network, "average": average, "optimiser": optimiser}
            torch.save(
                {"step": step, **{k: v.state_dict() for k, v in states.items()}}, path.with_suffix(".part")
            )
            path.with_suffix(".part").replace(path)
            lesson.export(average, path.with_suffix(".onnx"))
            lesson.refresh()
            means = "  ".join(f"{name} {sum(values) / len(values):.3f}" for name, values in history.items())
            print(f"{lesson.name} {step}/{steps}  {means}", flush=True)
            history.clear()
            last_saved = time.monotonic()
    if step >= steps:
        shutil.copyfile(path.with_suffix(".onnx"), shipped)
    return step >= steps
