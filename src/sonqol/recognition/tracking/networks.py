"""MediaPipe's five networks: the one place that knows their inputs, outputs and crops."""

from pathlib import Path

from sonqol.inference.runtime import Network, load_network
from sonqol.recognition.track import HAND_POINTS, POSE_POINTS, Floats
from sonqol.recognition.tracking.crop import Crop, flat, unit
from sonqol.recognition.tracking.detections import Body, Hand, Person
from sonqol.recognition.tracking.detector import Detector, sigmoid
from sonqol.recognition.tracking.view import View

_POSE_SIZE, _RECROP_SIZE, _HAND_SIZE = 256, 256, 224
_PALM_AND_LOWER_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
_HAND_DEPTH_SCALE = 1 / 0.4


class Networks:
    def __init__(self, directory: Path, cache: Path, *, exact: bool = False) -> None:
        def load(name: str, *outputs: str, prune: bool = False) -> Network:
            path = directory / f"{name}.tflite"
            return load_network(path, cache, exact=exact, outputs=outputs, prune=prune)

        self._detect_people = Detector(
            load("pose_detection"), 224, [(28, 2), (14, 2), (7, 6)], black=-1
        )
        self._palms = Detector(load("palm_detection_lite"), 192, [(24, 2), (12, 6)], black=0)
        self._pose = load("pose_landmark_full", "Identity", "Identity_1")
        self._recrop = load("hand_recrop")
        self._hand = load("hand_landmark_full", "Identity", "Identity_1", "Identity_2", prune=True)

    def people(self, view: View, crop: Crop) -> list[Person]:
        """Everyone whose face is in the crop and roughly upright in it."""
        people = []
        for found in self._detect_people(view, crop, 0.5):
            body = _body_crop(*found.keypoints[:2].tolist())
            people.append(Person(found.score, Crop(found.centre, unit(body.up) * found.size), body))
        return people

    def body(self, view: View, crop: Crop) -> Body:
        values, score = _run(self._pose, view, crop, _POSE_SIZE)
        values = values.reshape(-1, 5)
        points = crop.restore(values[:, :3], _POSE_SIZE)
        following = _body_crop(*flat(points[POSE_POINTS : POSE_POINTS + 2]).tolist())
        visibility = sigmoid(values[:POSE_POINTS, 3])
        return Body(view, score.item(), points[:POSE_POINTS], visibility, following)

    def palms(self, view: View, crop: Crop) -> list[Crop]:
        """A crop for each hand in a wide one, best first."""
        crops = []
        for found in self._palms(view, crop, 0.25):
            up = unit(complex(found.keypoints[2] - found.keypoints[0])) * found.size
            crops.append(Crop(found.centre + up / 2, 2.6 * up))
        return crops

    def recrop(self, view: View, rough: Crop) -> Crop:
        """A better crop of the hand that is near the middle of a rough one."""
        (values,) = _run(self._recrop, view, rough, _RECROP_SIZE)
        centre, bottom = flat(rough.restore(values.reshape(2, 2), _RECROP_SIZE)).tolist()
        up = 2 * (centre - bottom)
        return Crop(centre + 0.05 * up, up)

    def hand(self, view: View, crop: Crop) -> Hand:
        values, score, rightness = _run(self._hand, view, crop, _HAND_SIZE)
        points = crop.restore(values.reshape(HAND_POINTS, 3), _HAND_SIZE)
        points[:, 2] *= _HAND_DEPTH_SCALE
        return Hand(view, score.item(), points, rightness.item(), _hand_crop(points))


def _run(network: Network, view: View, crop: Crop, size: int) -> list[Floats]:
    return network(view.cut(crop, size)[None], 1 / 255)


def _body_crop(hips: complex, top: complex) -> Crop:
    return Crop(hips, 2.5 * (top - hips))


def _hand_crop(points: Floats) -> Crop:
    plane = flat(points)
    direction = unit(complex((plane[5] + plane[13]) / 4 + plane[9] / 2 - plane[0]))
    turned = plane[_PALM_AND_LOWER_JOINTS] / direction
    low = complex(turned.real.min(), turned.imag.min())
    size = complex(turned.real.max(), turned.imag.max()) - low
    centre = (low + size / 2 + 0.1 * size.real) * direction
    return Crop(centre, direction * 2 * max(size.real, size.imag))
