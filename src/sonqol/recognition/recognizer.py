"""The recognition engine, as the settings configure it."""

import hashlib
import shutil
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from sonqol.datasets import pose_file
from sonqol.datasets.samples import remembering
from sonqol.domain.errors import VideoError
from sonqol.domain.sentence import UNDETERMINED
from sonqol.domain.signs import Candidate, Gloss, Mark, Notice, Sign
from sonqol.inference.parallel import stop_if_abandoned
from sonqol.packs.example import Example
from sonqol.packs.lexicon import fold_word, fold_words
from sonqol.packs.pack import Pack
from sonqol.packs.repository import AUTO, PackRepository, pack_name
from sonqol.recognition.context import SignCounts, load_transitions
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.matching.descriptor import (
    SignDescriptor,
    describe_examples,
    descriptor_kind,
)
from sonqol.recognition.matching.descriptor_cache import DescriptorCache
from sonqol.recognition.matching.encoder import Encoder, load_encoder
from sonqol.recognition.matching.gallery import Gallery
from sonqol.recognition.pack_selection import select_pack
from sonqol.recognition.ranking import KNOWN, discount_sign
from sonqol.recognition.segmentation.segmenter import SignSegmenter
from sonqol.recognition.segmentation.tiling import Span
from sonqol.recognition.track import Track
from sonqol.recognition.video_model.channel import (
    VIDEO_EMBEDDING,
    attach_video_embeddings,
    get_span_descriptors,
)
from sonqol.recognition.video_model.model import VideoModel
from sonqol.recognition.video_model.provider import VideoModelProvider
from sonqol.settings import Settings

if TYPE_CHECKING:
    from sonqol.recognition.classifiers.reader import TrainedReader
    from sonqol.recognition.tracking import Tracker
    from sonqol.recognition.yolo import YoloTracker

LANDMARKS_ONLY = "landmarks_only"
"""The kind of the notice that a result was read without the video model."""

Lessons = Callable[[str], Sequence[tuple[Gloss, SignDescriptor]]]
"""The further examples to use with the pack of a given name."""


@dataclass(frozen=True)
class Reading:
    """The signs of each clip of a message, with words in `language`."""

    pack: str
    language: str
    clips: tuple[tuple[Sign, ...], ...]
    pack_confidence: float | None = None
    marks: tuple[Mark, ...] = ()
    """Timed with the clips played one after another."""
    notices: tuple[Notice, ...] = ()

    @property
    def signs(self) -> tuple[Sign, ...]:
        return tuple(chain.from_iterable(self.clips))


class Recognizer:
    """Loads its networks on first use. Only tracking may be asked of several threads at once."""

    def __init__(self, settings: Settings, packs: PackRepository) -> None:
        self.settings = settings
        self.packs = packs
        self.yolo_model = settings.home / "yolo-hands.onnx"
        self.drawings_directory = settings.home / "drawn"
        self.video_models = VideoModelProvider(settings.video_model, settings.cache)
        self._segmenters: WeakKeyDictionary[Track, SignSegmenter] = WeakKeyDictionary()
        self._loading = threading.Lock()
        self._index_directory = settings.home / "index"
        self._readers: WeakKeyDictionary[Pack, TrainedReader] = WeakKeyDictionary()

    @cached_property
    def tracker(self) -> Tracker:
        from sonqol.recognition.tracking import Tracker

        return Tracker(self.settings.cache, self.settings.models)

    @cached_property
    def _yolo_tracker(self) -> YoloTracker:
        from sonqol.recognition.yolo import YoloTracker

        return YoloTracker(self.yolo_model, self.settings.cache, self.settings.models)

    @cached_property
    def encoder(self) -> Encoder:
        return load_encoder(self.settings.encoder, self.settings.cache)

    @cached_property
    def _index(self) -> DescriptorCache:
        return DescriptorCache(self.encoder, self._index_directory, self.settings.cache)

    def warm(self) -> None:
        _ = self._file_tracker(), self.encoder

    def track(self, video: Path, on_progress: Callable[[float], None] | None = None) -> Track:
        if _is_pose_file(video):
            return pose_file.read_pose_file(video)
        return self._file_tracker().track(video, on_progress or (lambda _: stop_if_abandoned()))

    def embed_doubtful_signs(
        self,
        video: Path,
        track: Track,
        pack: str,
        *,
        language: str | None = None,
        lessons: Lessons = lambda _: (),
        on_progress: Callable[[], None] = stop_if_abandoned,
    ) -> Track:
        """Run the video model where landmarks leave doubt, so that `read` needs no video."""
        if _is_pose_file(video) or self.video_models.is_off:
            return track
        try:
            segmenter = self._get_segmenter(track)
        except VideoError:  # `read` reports it.
            return track
        selected, decoder, _ = self._select_pack([track], pack, language, lessons)
        spans = []
        if decoder.gallery.supports_video and selected.trained is None:
            spans = decoder.find_doubtful_spans(track, segmenter)
        if spans:
            track = self.embed_spans(video, track, spans, on_progress)
        else:
            track = attach_video_embeddings(track, {})
        self._segmenters[track] = segmenter
        return track

    def embed_spans(
        self,
        video: Path,
        track: Track,
        spans: Sequence[Span],
        on_progress: Callable[[], None] = stop_if_abandoned,
    ) -> Track:
        """Run the video model on `spans`. An `Example` cut at one of them takes its embedding."""
        if not _is_pose_file(video) and (model := self.video_models.fetch_model(on_progress)):
            with suppress(VideoError):  # Frames that the tracker skipped may be damaged.
                embeddings = model.embed_spans(video, track, spans, on_progress)
                return attach_video_embeddings(track, embeddings)
        return track

    def embed_example(self, video: Path, example: Example) -> Example:
        """`example`, which was found in `video`, with the video model's embedding."""
        span = example.start, example.end
        descriptors = get_span_descriptors(self.embed_spans(video, example.track, [span]), span)
        return replace(example, descriptors={**example.descriptors, **descriptors})

    def enable_embedding_cache(self) -> None:
        """For measuring and rebuilding packs, which read the same recordings again and again."""
        if model := self.video_models.fetch_model():
            model.embedding_cache = self.settings.cache / "video-embeddings"

    def watch(
        self,
        video: Path,
        track: Track,
        pack: str,
        on_progress: Callable[[float], None] | None = None,
    ) -> Track:
        """The track, with whatever a trained pack needs of the video's pictures."""
        packs = self._load_packs() if pack == AUTO else [self.packs.load(pack)]
        designs = (one.trained.training.design for one in packs if one.trained)
        cue_names = {design.cue for design in designs if design.cue is not None}
        if not cue_names or _is_pose_file(video):
            return track
        from sonqol.recognition.classifiers.cues import watch

        seconds = float(track.times[-1])
        return watch(
            video, track, cue_names, lambda _: on_progress(seconds) if on_progress else None
        )

    def remembered_track(self, video: Path) -> Track:
        """For measuring and training, which read the same recordings again and again."""
        from sonqol.recognition.tracking import TRACKER_VERSION

        directory = self.settings.cache / "landmarks" / str(TRACKER_VERSION)
        if self.settings.tracker == "yolo":
            self._file_tracker()  # Says so if there is no model.
            directory /= f"yolo-{hashlib.sha256(self.yolo_model.read_bytes()).hexdigest()}"
        return remembering(self.track, directory)(video)

    @property
    def descriptor_kind(self) -> str:
        """A stored description of another kind must be made again."""
        return descriptor_kind(self.encoder)

    def describe(self, example: Example) -> SignDescriptor:
        return next(describe_examples(self.encoder, [example]))

    def gallery(self, pack: str, lessons: Lessons = lambda _: ()) -> Gallery:
        return self._gallery(self.packs.load(pack), lessons)

    def read(
        self,
        tracks: Sequence[Track],
        pack: str,
        *,
        language: str | None = None,
        lessons: Lessons = lambda _: (),
        history: Callable[[str], SignCounts] = lambda _: {},
    ) -> Reading:
        """Read the clips of one message. With `auto`, packs with words in `language` are likelier.

        `history` gives, for a pack's name, how often the signer has sent each of its signs.
        """
        selected, decoder, confidence = self._select_pack(tracks, pack, language, lessons)
        transitions = load_transitions(selected.inventory.sign_language)
        decoder = replace(decoder, history=history(selected.name), transitions=transitions)
        clips = tuple(self._read_clip(selected, decoder, track) for track in tracks)
        if confidence is not None:
            clips = tuple(tuple(discount_sign(sign, confidence) for sign in clip) for clip in clips)
        words_in = selected.word_language
        if words_in == UNDETERMINED:
            words_in = language or UNDETERMINED
        reason = None if selected.trained else self._explain_missing_video(decoder, tracks)
        notices = [Notice(LANDMARKS_ONLY, f"Read from landmarks alone. {reason}")] if reason else []
        return Reading(selected.name, words_in, clips, confidence, notices=tuple(notices))

    def resolve_lesson(
        self, example: Example, typed: Gloss, pack: Pack, lessons: Lessons = lambda _: ()
    ) -> tuple[Gloss, Candidate | None]:
        """The sign of `pack` that a new example teaches, and another that it resembles, if any.

        Among the signs that share a word with `typed`, the example's own look decides.
        """
        model = self.video_models.load_model() if VIDEO_EMBEDDING in example.descriptors else None
        decoder = Decoder(self.encoder, self.gallery(pack.name, lessons), model)
        gloss = pack.resolve(typed)
        if not decoder.gallery.examples:
            return gloss, None
        (best,) = decoder.rank_descriptor(self.describe(example)).list_candidates(1)
        if best.confidence < KNOWN or best.sign_id == gloss.sign_id:
            return gloss, None
        if fold_word(best.words[0]) in fold_words(typed):
            return pack.resolve(replace(typed, sign_id=best.sign_id)), None
        return gloss, best

    def default_pack(self, language: str | None) -> str:
        """The only pack with words in `language`, or else `auto`."""
        packs = self._load_packs() if language else []
        speaking = [pack.name for pack in packs if pack.word_language == language]
        return speaking[0] if len(speaking) == 1 else AUTO

    def remove_pack(self, name: str) -> None:
        self.packs.remove(name)
        shutil.rmtree(self.get_training_directory(name), ignore_errors=True)
        self._delete_derived_files(name)

    def forget_sign(self, pack: str, word: str) -> Gloss:
        gloss = self.packs.forget(pack, word)
        self._delete_derived_files(pack)
        return gloss

    def _delete_derived_files(self, pack: str) -> None:
        shutil.rmtree(self.drawings_directory, ignore_errors=True)
        for name in self.packs.get_siblings(pack_name(pack)):
            for suffix in (".npy", ".npz"):  # The latter is the index of pack format 1.
                (self._index_directory / f"{name}{suffix}").unlink(missing_ok=True)

    def get_training_directory(self, pack: str) -> Path:
        """Where the run that makes a pack keeps its checkpoint and its report."""
        return self.settings.home / "training" / pack_name(pack)

    def _file_tracker(self) -> Tracker | YoloTracker:
        """The one that the settings name. A live camera always has `tracker`."""
        with self._loading:
            return self._yolo_tracker if self.settings.tracker == "yolo" else self.tracker

    def _gallery(self, pack: Pack, lessons: Lessons) -> Gallery:
        return self._index.get_gallery(pack).with_lessons(lessons(pack.name))

    def _get_segmenter(self, track: Track) -> SignSegmenter:
        if track not in self._segmenters:
            self._segmenters[track] = SignSegmenter(self.encoder, track)
        return self._segmenters[track]

    def _select_pack(
        self, tracks: Sequence[Track], name: str, language: str | None, lessons: Lessons
    ) -> tuple[Pack, Decoder, float | None]:
        """The pack, its decoder and, with `auto`, the probability that it is the right one."""
        packs = self._rival_packs(language) if name == AUTO else [self.packs.load(name)]
        model: VideoModel | None = None
        if any(len(track.channels.get(VIDEO_EMBEDDING, ())) for track in tracks):
            model = self.video_models.load_model()
        decoders = [Decoder(self.encoder, self._gallery(pack, lessons), model) for pack in packs]
        if name != AUTO:
            return packs[0], decoders[0], None
        clips = [(track, self._get_segmenter(track)) for track in tracks]
        index, probability = select_pack(
            decoders, clips, [p.word_language == language for p in packs]
        )
        return packs[index], decoders[index], probability

    def _read_clip(self, pack: Pack, decoder: Decoder, track: Track) -> tuple[Sign, ...]:
        """A trained pack's examples read alone when its network needs pictures that are gone."""
        if pack.trained is not None:
            from sonqol.recognition.classifiers.reader import TrainedReader

            if pack not in self._readers:
                self._readers[pack] = TrainedReader(self.encoder, pack.trained)
            if self._readers[pack].can_read(track):
                return tuple(self._readers[pack].read(decoder.gallery, track))
        return tuple(decoder.read_track(track, self._get_segmenter(track)))

    def _explain_missing_video(self, decoder: Decoder, tracks: Sequence[Track]) -> str | None:
        if self.video_models.is_off or any(VIDEO_EMBEDDING not in one.channels for one in tracks):
            return self.video_models.unavailable_reason or "The video model had no frames to read."
        if not decoder.gallery.supports_video:
            return "The pack's examples were stored without the video model's descriptors."
        return None

    def _load_packs(self) -> list[Pack]:
        return [self.packs.load(name) for name in self.packs.names()]

    def _rival_packs(self, language: str | None) -> list[Pack]:
        """One pack for each set of signs, since the signs cannot tell two word lists apart."""
        rivals: dict[str, Pack] = {}
        for pack in sorted(self._load_packs(), key=lambda pack: pack.word_language != language):
            rivals.setdefault(self.packs.get_siblings(pack.name)[0], pack)
        return list(rivals.values())


def _is_pose_file(path: Path) -> bool:
    return path.suffix.lower() == pose_file.SUFFIX
