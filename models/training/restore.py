"""Puts shipped ONNX weights back into a network, so that training can go on without a checkpoint."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_BATCHES = 24
_WEIGHT_SIZE = 0.06  # The root mean square that the optimiser's updates and decay lead a layer to.


def _affine_maps(path: Path) -> list[tuple[Tensor, Tensor]]:
    """The weight and bias of each layer in the order that they run, with any batch norm folded in."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    maps = []
    for node in graph.node:
        values = [stored[name] for name in node.input if name in stored]
        if node.op_type in ("Conv", "Gemm"):
            maps.append((values[0], values[1]))
        elif node.op_type == "MatMul":
            maps.append((values[0].T, torch.zeros(values[0].shape[1])))
        elif node.op_type == "BatchNormalization":
            gain, shift, mean, variance = values
            gain = gain / (variance + 1e-5).sqrt()
            maps[-1] = (maps[-1][0] * gain[:, None], shift - mean * gain)
    return maps


def _inputs_seen(
    modules: list[nn.Module], run: Callable[[], object], times: int
) -> dict[nn.Module, list[Tensor]]:
    """The mean and mean square of each module's input by channel, for each run, in the order of first use."""
    seen = defaultdict(list)

    def note(module: nn.Module, inputs: tuple[Tensor]) -> None:
        channels = inputs[0].float().transpose(0, 1).flatten(1)
        seen[module].append(torch.stack([channels.mean(1), channels.square().mean(1)]))

    hooks = [module.register_forward_pre_hook(note) for module in modules]
    for _ in range(times):
        run()
    for hook in hooks:
        hook.remove()
    return seen


@torch.no_grad()
def restore(network: nn.Module, path: Path, run: Callable[[], object]) -> None:
    """Makes the network compute what the file does. `run` passes one training batch through it."""
    network.eval()
    kinds = (nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d)
    order = iter(_inputs_seen([each for each in network.modules() if isinstance(each, kinds)], run, 1))
    norms = []
    for layer, (weight, bias) in zip(order, _affine_maps(path), strict=True):
        if layer.bias is not None:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)
            continue
        norms.append(norm := next(order))
        gain = weight.flatten(1).square().mean(1).sqrt() / _WEIGHT_SIZE + 1e-9
        layer.weight.copy_((weight.flatten(1) / gain[:, None]).reshape(weight.shape))
        norm.weight.copy_(gain)
        norm.bias.copy_(bias)
    # The export lost each batch norm's statistics. Measure them, and keep the function as it is.
    for norm, moments in _inputs_seen(norms, run, _BATCHES).items():
        mean, square = torch.stack(moments).mean(0)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_((square - mean**2).clamp_min(0))
        norm.bias += norm.weight * mean
        norm.weight *= (norm.running_var + norm.eps).sqrt()
    network.train()
