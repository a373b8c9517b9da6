"""Orthogonalised momentum (Muon) for the inner layers and AdamW for the rest.

On a CPU the budget is passes over pictures, and orthogonal updates learn more from each.
"""

from typing import Any

import torch
from torch import Tensor, nn

from models.training.layers import quick_precision

_DECAY = 0.03


def _orthogonal(update: Tensor) -> Tensor:
    """The matrix with its singular values driven towards 1, by Newton-Schulz steps."""
    wide = update.shape[0] <= update.shape[1]
    x = (update if wide else update.T) / (update.norm() + 1e-7)
    with quick_precision():
        for _ in range(5):
            gram = x @ x.T
            x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x if wide else x.T


class Optimiser:
    def __init__(self, network: nn.Module, rate: float) -> None:
        self._rate = rate
        self._all = list(network.parameters())
        # The layers that feed a batch norm have no bias. The first of them sees pixels, and is left to AdamW.
        layers = [m for m in network.modules() if isinstance(m, nn.Conv2d | nn.Linear) and m.bias is None]
        self._inner = [layer.weight for layer in layers[1:]]
        self._momenta = [torch.zeros_like(weight) for weight in self._inner]
        rest = [p for p in self._all if all(p is not weight for weight in self._inner)]
        self._adam = torch.optim.AdamW(rest, rate, (0.9, 0.99), weight_decay=0.005)

    @torch.no_grad()
    def step(self, share: float) -> None:
        """Applies and clears the gradients, at this share of the full rate."""
        rate = self._adam.param_groups[0]["lr"] = self._rate * share
        nn.utils.clip_grad_norm_(self._all, 5)
        self._adam.step()
        for weight, momentum in zip(self._inner, self._momenta, strict=True):
            momentum.lerp_(weight.grad, 0.06)
            update = _orthogonal(weight.grad.lerp(momentum, 0.94).flatten(1))
            weight.mul_(1 - rate * _DECAY).sub_(
                update.reshape(weight.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )
        for parameter in self._all:
            parameter.grad = None

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(state["adam"])
        self._momenta = state["momenta"]
