"""A video file as a live camera's frames, and a client for the live WebSockets."""

import json

import cv2
from websockets.sync.client import connect

from sonqol.recognition.video import read_pictures
from sonqol.service.live.frames import Frame


def encode_jpeg(pixels):
    """As the page encodes a picture."""
    scale = min(1, 640 / max(pixels.shape))
    small = cv2.resize(pixels[..., ::-1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def read_frames(video, *, start=0, hold=0):
    """Ten a second from `start`, and then the last picture for `hold` seconds more."""
    frames = [
        Frame(start + each.time, encode_jpeg(each.pixels)) for each in read_pictures(video, 10)
    ]
    last = frames[-1]
    return frames + [Frame(last.time + n / 10, last.jpeg) for n in range(1, round(hold * 10) + 1)]


def open_socket(server, path, **headers):
    address = server.url.replace("http", "ws", 1) + path
    return connect(address, additional_headers=headers, proxy=None, open_timeout=60)


def receive_event(socket):
    return json.loads(socket.recv(timeout=120))
