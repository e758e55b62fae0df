"""The drawn signer: signs shown by a simple shaded figure, with nobody's face in the picture.

A sign is a `Track` in body units: the origin is midway between the shoulders, which are 1 apart,
y runs downward, and the signer's left shoulder is at x = +0.5. Whatever is NaN is assumed.
"""

from sonqol.rendering.film import draw_picture, draw_video

__all__ = ["draw_picture", "draw_video"]
