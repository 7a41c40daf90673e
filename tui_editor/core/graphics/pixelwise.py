"""Arithmetic on every pixel of some images at once."""

from collections.abc import Callable
from typing import Any

from PIL import Image, ImageMath


def pixelwise(formula: Callable[..., Any], *bands: Image.Image) -> Image.Image:
    """The formula is written as for one number from each band. Dividing by 0 gives 0."""
    named: dict[str, Any] = {f"band{index}": band for index, band in enumerate(bands)}
    result: Image.Image = ImageMath.lambda_eval(
        lambda operands: formula(*(operands[name] for name in named)), **named
    )
    return result
