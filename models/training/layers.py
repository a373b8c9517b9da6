"""The blocks that the networks share. Plain 3×3 convolutions are what a CPU runs best."""

import torch
from torch import Tensor, nn


def quick_precision() -> torch.autocast:
    """Multiplies in bfloat16 on a processor that has it, which is twice as fast."""
    has = torch.cpu.get_capabilities()
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(has.get("avx512_bf16") or has.get("amx_bf16")))


def conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1, size: int = 3) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def halve(inputs: int, outputs: int) -> nn.Sequential:
    """A 4×4 convolution at stride 2, which keeps each cell centred on the pixels that it stands for."""
    return conv(inputs, outputs, 2, size=4)


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = conv(width, width, dilation=dilation)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


def planes(pictures: Tensor) -> Tensor:
    """A batch of BGR bytes, as OpenCV holds them, in the layout of a convolution."""
    return pictures.float().permute(0, 3, 1, 2)


def standardised(pictures: Tensor) -> Tensor:
    """Each crop without the colour and strength of its light."""
    x = planes(pictures)
    x = x - x.mean((2, 3), keepdim=True)
    return x / ((x * x).mean((1, 2, 3), keepdim=True).sqrt() + 4)
