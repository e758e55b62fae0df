"""The YOLO tracker beside the default, on the clips that its training held out.

    python -m benchmarks.yolo MANIFEST PACK [--stock runs/stock-holistic]

PACK is the one that `sonqol train yolo-hands MANIFEST` made. The default tracker taught the model,
so both are judged by a third: stock MediaPipe Holistic.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean

from benchmarks.stock import Stock
from sonqol.datasets.manifest import read_manifest
from sonqol.domain.errors import VideoError
from sonqol.recognition.recognizer import Recognizer
from sonqol.recognition.track import Track
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from sonqol.training.report import scores
from sonqol.training.yolo.agreement import agreement

TRACKERS = ("mediapipe", "yolo")


def timed_track(recognizer: Recognizer, video: Path) -> tuple[Track | None, float]:
    began = time.process_time()
    try:
        track = recognizer.track(video)
    except VideoError:
        track = None
    return track, time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("manifest", type=Path)
    parser.add_argument("pack")
    parser.add_argument("--stock", type=Path, default=Path("runs/stock-holistic"))
    options = parser.parse_args()

    recognizers = {name: create_recognizer(Settings(tracker=name)) for name in TRACKERS}
    report = recognizers["yolo"].get_training_directory(options.pack) / "report.json"
    held_out = json.loads(report.read_text(encoding="utf-8"))["held_out"]
    clips = [clip for clip in read_manifest(options.manifest) if clip.name in held_out]
    stock = Stock(options.stock.absolute())
    truths = [stock.track(clip.source) for clip in clips]
    for recognizer in recognizers.values():
        timed_track(recognizer, clips[0].source)
    # The trackers take turns, so that whatever else the machine is doing weighs on both alike.
    runs = [[timed_track(one, clip.source) for one in recognizers.values()] for clip in clips]

    print(f"{len(clips)} clips by {len({clip.signer for clip in clips})} signers\n")
    print("| Tracker | Hands found | Precision | Keypoint error | CPU-seconds a second of video |")
    print("| --- " * 5 + "|")
    for name, results in zip(TRACKERS, zip(*runs, strict=True), strict=True):
        tracks, seconds = zip(*results, strict=True)
        agreed = agreement(zip(truths, tracks, strict=True))
        hands = scores(agreed.outcomes)["hand"]
        cost = sum(seconds) / sum(float(truth.times[-1]) for truth in truths)
        print(
            f"| `{name}` | {hands.recall:.2f} of {hands.count} | {hands.precision:.2f}"
            f" | {fmean(agreed.errors):.3f} | {cost:.3f} |"
        )


if __name__ == "__main__":
    main()
