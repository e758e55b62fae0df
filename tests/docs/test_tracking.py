import pytest

from tests.support.docs import runs

EXEMPT = {("tracking.md", "benchmarks.tracker"): "installs stock MediaPipe and runs it for minutes"}


@pytest.mark.slow
@runs("tracking.md", "Tracker(")
def test_tracking_a_video_in_python(reader):
    reader.film("hello.mp4", "어제")
    assert int(reader.run(replace={"# track.times,": "; print(len(track.times))  #"})) > 5
