"""Each part yields `(title, outcomes, target)` rows. `outcomes` is `[(gloss, value)]` or text."""

import time
from dataclasses import replace
from itertools import batched
from pathlib import Path

import numpy as np

from benchmarks.recognition import STRANGERS
from benchmarks.strangers.easy_sign import EasySign
from benchmarks.strangers.recordings import (
    EVERYDAY,
    KOREAN,
    create_lesson,
    exclude_recordings,
    filter_examples,
    find_signs,
    shares_word,
)
from sonqol.datasets.table import read_table
from sonqol.domain.errors import VideoError
from sonqol.domain.signs import DOUBTFUL, Gloss
from sonqol.evaluation.trials import other_signer_trials, trial_of
from sonqol.evaluation.words import answers_to
from sonqol.packs.example import Origin
from sonqol.recognition.context import apply_grammar, load_transitions
from sonqol.recognition.decoding import Decoder
from sonqol.recognition.segmentation.segmenter import SignSegmenter

_TAKE_MARGIN_SECONDS = 0.65
_LESSONS_PER_USER = 20
_TIMED_CLIP_COUNT = 6


def read_take(sets, gallery, sample, *, video=True):
    """The signs that the product reads in one take. Some clips repeat their sign."""
    example, recognizer = sample.example, sets.recognizer
    track = example.track.between(
        example.start - _TAKE_MARGIN_SECONDS, example.end + _TAKE_MARGIN_SECONDS
    )
    decoder = Decoder(sets.encoder, gallery, sets.video_model)
    try:
        segmenter = SignSegmenter(sets.encoder, track)
    except VideoError:
        return []
    if video and (spans := decoder.find_doubtful_spans(track, segmenter)):
        track = recognizer.embed_spans(sample.clip.source, track, spans)
    return decoder.read_track(track, segmenter)


def has_example(gallery, gloss):
    return any(gallery.signs[sign][1] for sign in find_signs(gallery, gloss))


def find_rank(gloss, signs):
    """Of `gloss` among the five candidates of the longest of `signs`, from 1."""
    longest = max(signs, key=lambda sign: sign.end - sign.start, default=None)
    matches = [shares_word(gloss, one.gloss) for one in longest.candidates] if longest else []
    return matches.index(True) + 1 if True in matches else np.inf


def rank_case(decoder, case):
    """Like `find_rank`, for a clip that is scored as one span."""
    candidates = decoder.rank_descriptor(case.description).list_candidates()
    matches = [shares_word(case.sample.clip.gloss, one.gloss) for one in candidates]
    return matches.index(True) + 1 if True in matches else np.inf


def list_rank_rows(title, ranks, targets=("", "")):
    for limit, target in zip((1, 5), targets, strict=True):
        yield f"{title}: top-{limit}", [(gloss, rank <= limit) for gloss, rank in ranks], target


def list_doubt_rows(title, readings):
    """`readings` is `[(gloss, signs)]`."""
    for name, target in (("written", ""), ("sure", "0.92")):
        shown = [
            (
                gloss,
                [
                    sign
                    for sign in signs
                    if sign.known and (name == "written" or sign.confidence >= DOUBTFUL)
                ],
            )
            for gloss, signs in readings
        ]
        yield f"{title}: {name}", [(gloss, bool(signs)) for gloss, signs in shown], ""
        right = [(gloss, shares_word(gloss, s.gloss)) for gloss, signs in shown for s in signs]
        yield f"{title}: right when {name}", right, target
    yield f"{title}: read as one sign", [(gloss, len(signs) == 1) for gloss, signs in readings], ""


def measure_everyday(sets):
    gallery = sets.recognizer.gallery("russian")
    samples, unread = sets.load_test_clips(EVERYDAY)
    samples = [sample for sample in samples if not sets.has_leaked_notation(sample.clip.gloss)]
    misses = [(clip.gloss, np.inf) for clip in unread]

    baseline, published, merged = _create_easy_sign(sets), [], []
    for sample in samples:
        logits, gloss = baseline.get_logits(sample.clip.source, sample.example), sample.clip.gloss
        labels = [sets.video_model.labels[index] for index in np.argsort(-logits)[:5]]
        is_named = [shares_word(gloss, Gloss.parse(label)) for label in labels]
        right_signs = set(find_signs(gallery, gloss))
        is_synonym = [bool(right_signs & {*gallery.signs_by_label.get(x, ())}) for x in labels]
        for ranks, matches in (
            (published, is_named),
            (merged, np.logical_or(is_named, is_synonym)),
        ):
            ranks.append((gloss, np.argmax(matches) + 1 if any(matches) else np.inf))
    yield from list_rank_rows("russian-everyday, easy_sign", published + misses)
    yield from list_rank_rows("The same, with our synonyms", merged + misses)

    readings = [(sample.clip.gloss, read_take(sets, gallery, sample)) for sample in samples]
    ranks = [(gloss, find_rank(gloss, signs)) for gloss, signs in readings]
    yield from list_rank_rows("russian-everyday", ranks + misses, ["1.5 × easy_sign"] * 2)
    yield from list_doubt_rows("russian-everyday", readings)


def measure_video_off(sets):
    gallery = sets.recognizer.gallery("russian")
    recorded = filter_examples(gallery, lambda example: example.origin is not Origin.NOTATION)
    ranks = []
    for sample in sets.load_test_clips(EVERYDAY)[0]:
        gloss = sample.clip.gloss
        if has_example(recorded, gloss) and not sets.has_leaked_notation(gloss):
            ranks.append((gloss, find_rank(gloss, read_take(sets, gallery, sample, video=False))))
    yield from list_rank_rows("Its words that Slovo has, video model off", ranks, ("0.30", "0.62"))


def measure_second_slovo_signer(sets):
    ranks = []
    for gallery, queries in sets.list_slovo_trials():
        decoder = Decoder(sets.encoder, gallery)
        for case, (sign,) in queries:
            if sets.is_tested(gloss := case.sample.clip.gloss):
                ranking = decoder.rank_descriptor(case.description)
                found = ranking.signs[np.argsort(-ranking.probabilities)].tolist()
                ranks.append((gloss, found.index(sign) + 1 if sign in found else np.inf))
    yield from list_rank_rows("A second Slovo signer, video model off", ranks, ("0.52", "0.76"))


def measure_kazakh_questions(sets):
    """`russian` and `kazakh` have the same signs, and this set's labels are Russian."""
    decoder, name = (
        Decoder(sets.encoder, sets.recognizer.gallery("russian")),
        "landmarks/kazakh-questions",
    )
    ranks = [
        (case.sample.clip.gloss, rank_case(decoder, case))
        for case in sets.load_cases(name, video=False)
        if sets.is_tested(case.sample.clip.gloss)
    ]
    ranks += [(clip.gloss, np.inf) for clip in sets.load_test_clips(name)[1]]
    yield from list_rank_rows("kazakh-questions", ranks, ("", "0.25"))


def measure_korean_open(sets):
    cases = sets.load_cases("video/korean-open")
    gallery = exclude_recordings(sets.recognizer.gallery("korean"), cases)
    ranks = [
        (sample.clip.gloss, find_rank(sample.clip.gloss, read_take(sets, gallery, sample)))
        for sample in sets.load_test_clips("video/korean-open")[0]
        if has_example(gallery, sample.clip.gloss)
    ]
    yield from list_rank_rows("korean-open", ranks, ("0.60", "0.85"))


def measure_foreign_signs(sets):
    sources = {"russian": (*KOREAN, "video/korean-open"), "korean": (EVERYDAY,)}
    for pack, names in sources.items():
        gallery = sets.recognizer.gallery(pack)
        readings = [
            (sample.clip.gloss, read_take(sets, gallery, sample))
            for name in names
            for sample in sets.load_test_clips(name)[0]
        ]
        title = f"Another sign language, read with {pack}"
        yield (
            f"{title}: written",
            [(g, any(s.known for s in signs)) for g, signs in readings],
            "< 0.08",
        )
        sure = [(g, any(s.confidence >= DOUBTFUL for s in signs)) for g, signs in readings]
        yield f"{title}: sure", sure, "< 0.025"


def measure_compounds(sets):
    """The terms that hold no other term are the pack. A part is found if it is a best guess."""
    cases = sets.load_cases("video/korean-terms", video=False)
    words = {case: case.sample.clip.gloss.words[0] for case in cases}
    simple = [c for c in cases if not any(w != words[c] and w in words[c] for w in words.values())]
    gallery, outcomes = trial_of(simple, []).gallery, []
    for case in cases:
        if case not in simple and sets.is_tested(case.sample.clip.gloss):
            guesses = [sign.words[0] for sign in read_take(sets, gallery, case.sample, video=False)]
            parts = (words[part] for part in simple if words[part] in words[case])
            outcomes += [(case.sample.clip.gloss, part in guesses) for part in parts]
    yield "Signs of korean-terms found inside its compounds, video model off", outcomes, "0.90"


def measure_second_use(sets):
    """One take is sent, and the next is read. In `EVERYDAY` it often has another camera angle."""
    pack = sets.recognizer.gallery("russian")
    for title, pairs, video in (
        ("russian-everyday", sets.list_other_takes(sets.load_cases(EVERYDAY)), True),
        ("indian-words, video model off", sets.list_same_sitting_takes(), False),
    ):
        tested, readings = [pair for pair in pairs if sets.is_tested(pair[1].clip.gloss)], []
        for batch in batched(tested, _LESSONS_PER_USER, strict=False):
            gallery = pack.with_lessons([create_lesson(pack, case) for case, _ in batch])
            readings += [(s.clip.gloss, read_take(sets, gallery, s, video=video)) for _, s in batch]
        outcomes = [(gloss, find_rank(gloss, signs) == 1) for gloss, signs in readings]
        yield f"A word's second use, {title}: top-1", outcomes, "0.95"
        yield from list_doubt_rows("The same", readings)


def _read_95_signs(sets, *, video):
    cases = [
        replace(c, source=name) for name in STRANGERS for c in sets.load_cases(name, video=video)
    ]
    by_clip = {}
    for answer in answers_to(sets.encoder, other_signer_trials(cases, draws=10), sets.video_model):
        if answer.in_gallery and sets.is_tested(answer.clip.gloss):
            by_clip.setdefault(answer.clip, []).append(answer.rank == 1)
    return [(clip.gloss, np.mean(values)) for clip, values in by_clip.items()]


def measure_95_signs(sets):
    yield "The 95-sign set: top-1", _read_95_signs(sets, video=True), "0.88"


def measure_small_packs(sets):
    yield "The 95-sign set, video model off: top-1", _read_95_signs(sets, video=False), ""
    words = ("video/korean-sentences/words.tsv", "video/korean-words")
    manifest = sets.folder / "video/korean-sentences/clips.tsv"
    report = sets.evaluation(*words, without={"당신"}).on_sentences(manifest)
    rate = report.rates["word error rate"]
    yield "korean-sentences, video model off: word error rate", f"{rate.value:.3f}", "0.06"


def measure_grammar(sets):
    """Gloss lists give the parts of speech, and a random clip of each is the sign."""
    russian, korean = map(sets.recognizer.gallery, ("russian", "korean"))
    everyday = [
        c for c in sets.load_cases(EVERYDAY) if not sets.has_leaked_notation(c.sample.clip.gloss)
    ]
    notation = filter_examples(korean, lambda example: example.origin is Origin.NOTATION)
    for name, gallery, cases in (
        ("russian", russian, everyday),
        ("korean", notation, sets.load_cases(*KOREAN)),
    ):
        alone, in_context = [], []
        transitions = load_transitions(sets.recognizer.packs.load(name).inventory.sign_language)
        for message in _simulate_messages(sets, gallery, cases, f"text/{name}-sign-order.tsv"):
            glosses, rankings, rights = zip(*message, strict=True)
            before = [ranking.probabilities for ranking in rankings]
            parts = [[gallery.signs[i][0].part_of_speech for i in one.signs] for one in rankings]
            after = apply_grammar(before, parts, transitions)
            for outcomes, values in ((alone, before), (in_context, after)):
                outcomes += zip(
                    glosses,
                    [r[p.argmax()] for r, p in zip(rights, values, strict=True)],
                    strict=True,
                )
        yield f"Simulated {name} messages, each sign alone: top-1", alone, ""
        yield "The same, with word order: top-1", in_context, ""


def _simulate_messages(sets, gallery, cases, lists_path):
    """Yield lists of `(gloss, ranking, which of its signs are right)`."""
    decoder, by_part = Decoder(sets.encoder, gallery, sets.video_model), {}
    for case in cases:
        if (signs := find_signs(gallery, gloss := case.sample.clip.gloss)) and sets.is_tested(
            gloss
        ):
            ranking = decoder.rank_descriptor(case.description)
            pool = by_part.setdefault(gallery.signs[signs[0]][0].part_of_speech, [])
            pool.append((gloss, ranking, np.isin(ranking.signs, signs)))
    random = np.random.default_rng(0)
    for _, row in list(read_table(sets.folder / lists_path, ["glosses"])) * 10:
        found = (find_signs(gallery, Gloss.parse(word)) for word in row["glosses"].split())
        pools = (by_part.get(gallery.signs[signs[0]][0].part_of_speech) for signs in found if signs)
        if message := [pool[random.integers(len(pool))] for pool in pools if pool]:
            yield message


def measure_cpu(sets):
    """Uncached, on clips of one take. easy_sign gets its span and crop for nothing."""
    recognizer, baseline = sets.recognizer, _create_easy_sign(sets)
    samples = [s for s in sets.clips(EVERYDAY)[0] if s.example.track.times[-1] < 3]
    embedding_cache, sets.video_model.embedding_cache = sets.video_model.embedding_cache, None
    seconds = []
    for sample in samples[:: len(samples) // _TIMED_CLIP_COUNT][: _TIMED_CLIP_COUNT + 1]:
        video, times = sample.clip.source, [time.process_time()]
        baseline.compute_logits(video, sample.example)
        times.append(time.process_time())
        track = recognizer.track(video)
        recognizer.read([track], "russian")
        times.append(time.process_time())
        recognizer.read([recognizer.embed_doubtful_signs(video, track, "russian")], "russian")
        seconds.append(np.diff([*times, time.process_time()]))
    sets.video_model.embedding_cache = embedding_cache
    theirs, landmarks, video_model = np.sum(seconds[1:], axis=0)  # The first loads the networks.
    yield "CPU time over easy_sign's", f"{(landmarks + video_model) / theirs:.2f}", ""
    yield "The same, video model off", f"{landmarks / theirs:.2f}", ""


def _create_easy_sign(sets):
    return EasySign(sets.video_model.network_path.parent, Path("runs/easy-sign"))
