"""Whether a stranger's sign is still read when its video is changed."""

import tempfile
from pathlib import Path

from sonqol.domain.errors import VideoError
from sonqol.evaluation.rate import Rate
from sonqol.evaluation.trials import other_signer_trials
from sonqol.recognition.decoding import Decoder
from tests.support.videos import tag_rotated, variant

CHANGES = ("mirrored", "rotated", "tilted", "dim", "12 fps", "60 fps", "gif", "round note")
POOR_PICTURES = ("dim", "dim and noisy", "blurred")


def measure(recordings, cases):
    trial = next(other_signer_trials(cases, draws=1))

    def is_right(case, change=None):
        try:
            track = _changed(recordings, case, change) if change else case.sample.example.track
            signs = Decoder(recordings.encoder, trial.gallery).read_track(track)
        except VideoError:
            return False
        return [sign.words for sign in signs] == [case.sign[1]]

    queries = [case for case, _ in trial.queries]
    before = {case: is_right(case) for case in queries}
    right = [case for case in queries if before[case]]
    when_poor = {
        change: {case: is_right(case, change) for case in queries} for change in POOR_PICTURES
    }
    after = {
        change: [
            (case, when_poor[change][case] if change in POOR_PICTURES else is_right(case, change))
            for case in right
        ]
        for change in CHANGES
    }
    after["all"] = [((change, case), ok) for change, seen in after.items() for case, ok in seen]
    yield "Read right, and still right when", {n: Rate.per_clip(seen) for n, seen in after.items()}
    pictures = {"as filmed": before} | when_poor
    yield (
        "Top-1 on every clip",
        {name: Rate.per_clip(seen.items()) for name, seen in pictures.items()},
    )


def _changed(recordings, case, change):
    source = case.sample.clip.source
    with tempfile.TemporaryDirectory() as folder:
        if change == "rotated":
            video = tag_rotated(source, Path(folder, "rotated.mp4"), 90)
        else:
            video = variant(source, folder, change)
        return recordings.recognizer.remembered_track(video)
