"""The ONNX file from `sonqol train yolo-hands`, from a view of the signer to their hands."""

from pathlib import Path

import cv2
import numpy as np

from sonqol.domain.errors import SetupError
from sonqol.inference.runtime import load_network
from sonqol.recognition.signer_view import cut_view
from sonqol.recognition.track import HAND_POINTS, Floats
from sonqol.recognition.tracking.crop import Crop
from sonqol.recognition.video.pictures import Pixels

_LEAST_SCORE = 0.25
_SAME_HAND_OVERLAP = 0.5


class YoloDetector:
    def __init__(self, model: Path, cache: Path) -> None:
        import onnx
        from google.protobuf.message import DecodeError

        try:
            (pictures,) = onnx.ModelProto.FromString(model.read_bytes()).graph.input
            self._size = pictures.type.tensor_type.shape.dim[1].dim_value
            # It gives places in pixels, which 16-bit floats hold too coarsely.
            self._network = load_network(model, cache, exact=True)
        except (DecodeError, OSError, RuntimeError, ValueError) as error:
            raise SetupError(
                f"The YOLO tracker has no usable model at {model}. Make one with"
                " `sonqol train yolo-hands`."
            ) from error

    def __call__(self, pixels: Pixels, view: Crop) -> Floats:
        """`[hands, 21, 2]` in the picture's pixels: at most two, the surer first."""
        places = self._network(cut_view(pixels, view, self._size)[None])[0][0].T
        places = places[places[:, 4] > _LEAST_SCORE]
        boxes = np.hstack([places[:, :2] - places[:, 2:4] / 2, places[:, 2:4]])
        kept = cv2.dnn.NMSBoxes(boxes.tolist(), places[:, 4].tolist(), 0, _SAME_HAND_OVERLAP)
        return view.restore(places[list(kept[:2]), 5:].reshape(-1, HAND_POINTS, 2), self._size)
