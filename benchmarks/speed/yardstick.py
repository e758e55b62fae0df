"""What stock Holistic costs for a video."""

from benchmarks.speed.checks import require
from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.videos import Video
from benchmarks.stock import Stock

_LEAST_SHARE_READ = 0.9


def stock_cost(stock: Stock, video: Video) -> Cost:
    """Stock's own count of CPU leaves out loading, and the wall time is cut in proportion."""
    cpu_s, whole = measure(lambda: stock.cpu_seconds(video.path), stock.process.pid)
    track = stock.track(video.path)
    require(track.times[-1] > _LEAST_SHARE_READ * video.seconds, "stock read part of the video")
    require(track.hand_seen.any(), "stock found no hand")
    return whole.times(cpu_s / whole.cpu_s)
