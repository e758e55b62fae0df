"""Stock MediaPipe Holistic, as its own documentation runs it. The yardstick for the tracker.

benchmarks/stock.py runs this file in an environment of its own. For each line of JSON on
standard input, `{"video", "out"}`, it saves the landmarks and answers with the CPU seconds.
"""

import json
import sys
import time

import cv2
import mediapipe
import numpy as np


def track(video: str) -> dict[str, object]:
    capture = cv2.VideoCapture(video, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    times, rows, aspect = [], [], 1.0
    with mediapipe.solutions.holistic.Holistic() as holistic:
        # A blank picture makes it load its networks, which is not counted against it.
        holistic.process(np.zeros((64, 64, 3), np.uint8))
        began = time.process_time()
        while (picture := capture.read()[1]) is not None:
            seen = holistic.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
            times.append(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            rows.append((seen.pose_landmarks, seen.left_hand_landmarks, seen.right_hand_landmarks))
            aspect = picture.shape[1] / picture.shape[0]
        cpu = time.process_time() - began

    points = np.full((len(rows), 75, 3), np.nan, np.float32)
    for row, parts in zip(points, rows, strict=True):
        for start, part in zip((0, 33, 54), parts, strict=True):
            for place, point in enumerate(part.landmark if part else (), start):
                row[place] = point.x * aspect, point.y, point.z * aspect
    return {"times": np.float32(times), "points": points, "aspect": aspect, "cpu": cpu}


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for line in sys.stdin:
        request = json.loads(line)
        tracked = track(request["video"])
        np.savez(request["out"], **tracked)
        print(tracked["cpu"], flush=True)
