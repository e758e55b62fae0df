"""How the video model takes part in reading. It is a stand-in, so none of this is accuracy."""

import av
import numpy as np
import pytest

from sonqol.domain.signs import Gloss
from sonqol.packs.bundled import load_bundled
from sonqol.packs.example import Example
from sonqol.packs.inventory import SignTraits
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from sonqol.recognition.track import Track
from sonqol.recognition.video_model.channel import VIDEO_EMBEDDING
from sonqol.recognition.video_model.clips import plan_clips, read_clips
from sonqol.service.engines import create_recognizer
from sonqol.settings import Settings
from tests.support.tracks import empty, framed, mirrored, poses, signed, track
from tests.support.video_model import save_video_model


def save_video(path, seconds, is_flipped=False):
    """At 10 frames a second. Red is 4 times the frame's index, and green rises to the right."""
    with av.open(path, "w") as container:
        stream = container.add_stream("png", rate=10, width=64, height=64, pix_fmt="rgb24")
        for index in range(round(seconds * 10) + 1):
            pixels = np.zeros((64, 64, 3), np.uint8)
            pixels[..., 0], pixels[..., 1] = 4 * index % 256, np.arange(64) * 4
            pixels = np.ascontiguousarray(pixels[:, ::-1] if is_flipped else pixels)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        container.mux(stream.encode())
    return path


@pytest.fixture
def recognizer(tmp_path):
    """Its pack `mine` has Indian signs, and врач, which only the video model knows."""
    directory = save_video_model(tmp_path / "model", preferred="врач")
    recognizer = create_recognizer(Settings(video_model=str(directory)))
    entries = [
        *load_bundled("indian").entries,
        PackEntry(Gloss(("врач",)), (), SignTraits(model_labels=("врач",))),
    ]
    recognizer.packs.add(Pack("mine", Lexicon("ru")).with_entries(entries))
    return recognizer


@pytest.fixture
def message(tmp_path):
    """A video and its track: a sign of the pack, and then one that it has no example of."""
    signs = empty(5), poses("cow", "indian"), empty(6), poses("ball", "american"), empty(5)
    landmarks = framed(track(*signs))
    return save_video(tmp_path / "message.mov", landmarks.times[-1]), landmarks


def test_a_clip_has_the_nearest_frames_of_its_span_even_where_spans_overlap(message):
    video, landmarks = message
    spans = [(1.0, 2.0), (0.3, 1.5), (2.5, float(landmarks.times[-1]))]
    clips = dict(read_clips(video, plan_clips(landmarks, spans)))
    for index, span in enumerate(spans):
        assert clips[index].shape == (32, 224, 224, 3)
        expected = np.rint(np.linspace(*span, 32) * 10) * 4 % 256
        assert np.array_equal(clips[index][:, 112, 112, 0], expected)


def test_a_mirrored_one_handed_sign_gives_the_same_clip(tmp_path):
    points = poses("father", "indian")
    points[:, 33:54] = np.nan
    right_handed, clips = track(points), []
    for name, landmarks in (("right", right_handed), ("left", mirrored(right_handed))):
        video = save_video(tmp_path / f"{name}.mov", 1, is_flipped=name == "left")
        ((_, clip),) = read_clips(video, plan_clips(framed(landmarks), [(0, 1)]))
        clips.append(clip.astype(int))
    assert np.abs(clips[0] - clips[1]).max() <= 2


def test_only_doubtful_signs_are_embedded_and_they_are_read_without_the_video(recognizer, message):
    video, landmarks = message
    stored = recognizer.embed_doubtful_signs(video, landmarks, "mine").to_bytes()
    video.unlink()
    reading = recognizer.read([embedded := Track.from_bytes(stored)], "mine")
    assert [sign.words[0] for sign in reading.signs] == ["cow", "врач"]
    assert embedded.channels[VIDEO_EMBEDDING][:, 1].min() > reading.signs[0].end
    assert not reading.notices

    last = reading.signs[-1]
    assert Example.cut_from(embedded, last.start, last.end).descriptors[VIDEO_EMBEDDING].shape == (
        1024,
    )
    assert not Example.cut_from(embedded, 0, reading.signs[0].end).descriptors


def test_a_result_says_when_landmarks_read_alone(recognizer, message, tmp_path):
    video, landmarks = message
    switched_off = create_recognizer(Settings(video_model="off"))
    for reader, path, pack, cause in [
        (switched_off, video, "mine", "is off"),
        (recognizer, tmp_path / "message.pose", "mine", "no frames"),
        (recognizer, video, "indian", "examples were stored without"),
    ]:
        reading = reader.read([reader.embed_doubtful_signs(path, landmarks, pack)], pack)
        assert reading.signs[0].words == ("cow",)
        assert [(one.kind, cause in one.detail) for one in reading.notices] == [
            ("landmarks_only", True)
        ]


def test_a_taught_example_keeps_its_embedding_in_the_pack(recognizer, tmp_path):
    landmarks = framed(signed("ball", pack="american"))
    video = save_video(tmp_path / "ball.mov", landmarks.times[-1])
    example = recognizer.embed_example(video, Example.found_in(landmarks))
    recognizer.packs.teach("new", Gloss(("мяч",)), [example], "ru")
    (stored,) = recognizer.gallery("new").examples
    assert np.allclose(stored.video_embedding, example.descriptors[VIDEO_EMBEDDING], atol=0.01)
    assert recognizer.gallery("new").compare_video(stored.video_embedding) == pytest.approx(
        [1], abs=0.001
    )


def test_a_pack_with_no_example_gives_gaps_when_the_video_model_is_off(message):
    recognizer = create_recognizer(Settings(video_model="off"))
    entry = PackEntry(Gloss(("врач",)), (), SignTraits(model_labels=("врач",)))
    recognizer.packs.add(Pack("labels", Lexicon("ru")).with_entries([entry]))
    assert not any(sign.known for sign in recognizer.read([message[1]], "labels").signs)
