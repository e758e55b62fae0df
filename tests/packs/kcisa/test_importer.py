import threading

import pytest

from sonqol.domain.errors import InvalidInputError, SonqolError
from sonqol.domain.signs import Gloss
from sonqol.packs.bundled import load_bundled
from sonqol.packs.importers.kcisa.clips import FAILURES_IN_A_ROW
from sonqol.packs.importers.kcisa.terms import EMPTY_PACK
from sonqol.packs.lexicon import Lexicon
from sonqol.packs.pack import Pack, PackEntry
from tests.support.kcisa import KEY, LIST, QUICK, reply
from tests.support.videos import generate

DOWN = [reply(503)] * QUICK.tries


def signs(pack):
    return {str(entry.gloss): len(entry.examples) for entry in pack.entries}


def installed(home):
    return (home / "packs" / "korean@kcisa.sonqol").read_bytes()


@pytest.fixture(params=["drawn", "real"])
def clips(request, clip):
    if request.param == "drawn":
        return clip("어제"), clip("만나다")
    folder = request.getfixturevalue("data") / "video" / "korean-words"
    return (folder / "001.mp4").read_bytes(), (folder / "002.mp4").read_bytes()


@pytest.mark.parametrize("as_json", [False, True])
def test_variants_join_and_homonyms_stay_apart(portal, run, recognizer, clips, as_json):
    portal.as_json, portal.page_limit = as_json, 2
    portal.add("감추다, 숨다 ,은닉", clips[0], signDescription="손을 내린다.")
    portal.add("(신체의)등", clips[1], field="description")
    portal.add("(단위의)등", clips[0], description="등급을 세는 말")
    portal.add("숨다,은닉,감추다", clips[1])
    portal.add("숨다,잠복", clips[1])
    assert run().skipped == []
    pack = recognizer.packs.load("korean")
    added = {"감추다/숨다/은닉": 2, "(신체의)등": 1, "(단위의)등": 1, "숨다/잠복": 1}
    assert signs(pack) == signs(load_bundled("korean")) | added
    assert "KSL-77" in pack.inventory.credit
    assert "BY-NC-ND" in pack.inventory.terms
    assert recognizer.default_pack("ko") == "korean"


def test_each_skipped_entry_is_listed_with_its_reason(portal, run, clip, tmp_path, home):
    for name, seconds in (("definition", 12), ("nobody", 0.5)):
        generate(tmp_path / f"{name}.mp4", seconds=seconds, size="160x120", fps=10)
    portal.add("어제", clip("어제"))
    entries = {
        "풀이": ((tmp_path / "definition.mp4").read_bytes(), "a definition"),
        "아무도": ((tmp_path / "nobody.mp4").read_bytes(), "No signer"),
        "없음": (None, "no web address"),
        "파일": ((tmp_path / "nobody.mp4").as_uri(), "no web address"),
        "사라짐": (f"{portal.url}/gone.mp4", "HTTP 404"),
        "오류": (b"<html>Maintenance</html>", "not a whole video"),
        ",": (clip("어제"), "no usable word"),
    }
    for title, (video, _) in entries.items():
        portal.add(title, video)
    imported = run(replacing=True)
    assert (signs(imported.extension), imported.retry_count) == ({"어제": 1}, 2)
    lines = next(home.rglob("skipped.txt")).read_text(encoding="utf-8").splitlines()
    for line, (title, (_, reason)) in zip(lines, entries.items(), strict=True):
        assert f"“{title}” {portal.url}/entry" in line
        assert reason in line


def test_no_video_and_no_key_is_kept_and_the_key_goes_only_to_the_list(portal, run, clip, home):
    portal.add("어제", clip("어제"))
    portal.add(f"열쇠 {KEY}", f"{portal.url}/echo.mp4?serviceKey={KEY}", url=KEY)
    run()
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert clip("어제")[:64] not in kept
    assert KEY[:8].encode() not in kept
    others = [request for request in portal.requests if not request[0].startswith(LIST)]
    assert len(others) == 2
    assert KEY[:8] not in str(others)


def test_the_next_video_is_fetched_while_one_is_tracked(portal, run, recognizer, clip, home):
    portal.add("어제", clip("어제"))
    asked, track, seen = threading.Event(), recognizer.track, []
    portal.script(portal.add("둘", b""), lambda handler: (asked.set(), reply(404)(handler)))

    def watched(video):
        seen.append((asked.wait(30), len(list(home.rglob("*.mp4")))))
        return track(video)

    recognizer.track = watched
    run()
    assert seen == [(True, 1)]


def test_another_run_fetches_only_what_failed_or_is_new(portal, run, clip, home):
    paths = [portal.add(word, clip("어제")) for word in ("하나", "둘", "셋")]
    portal.script(paths[0], *DOWN)
    assert run().retry_count == 1
    paths.append(portal.add("넷", clip("만나다")))
    portal.requests.clear()
    assert list(signs(run().extension)) == ["하나", "둘", "셋", "넷"]
    assert portal.downloads() == [paths[3], paths[0]]

    resumed = installed(home)
    portal.requests.clear()
    run(afresh=True)
    assert (portal.downloads(), installed(home)) == (paths, resumed)


def test_a_silent_host_stops_the_run_but_dead_links_cannot_block_it(portal, run, recognizer, clip):
    for number in range(FAILURES_IN_A_ROW):
        portal.script(portal.add(f"낱말{number}", b""), *DOWN * 2)
    portal.add("어제", clip("어제"))
    with pytest.raises(SonqolError, match="not answering"):
        run(replacing=True)
    assert recognizer.packs.load("korean") is load_bundled("korean")
    assert signs(run(replacing=True).extension) == {"어제": 1}


@pytest.mark.parametrize(
    ("kept", "lost", "replacing", "cause"),
    [(0, 0, True, "empty"), (0, 3, True, "gave 0 signs"), (1, 0, False, "smaller pack")],
)
def test_a_poor_import_leaves_the_pack(portal, run, clip, home, kept, lost, replacing, cause):
    for word in ("하나", "둘", "셋"):
        portal.add(word, clip("어제"))
    run()
    good = installed(home)
    del portal.items[kept:]
    for number in range(lost):
        portal.add("사라짐", f"{portal.url}/gone{number}.mp4")
    with pytest.raises(SonqolError, match=cause):
        run(replacing=replacing)
    assert installed(home) == good


def test_an_entry_adds_an_example_to_the_bundled_sign(portal, run, recognizer, clip):
    portal.add("어제,작일", clip("어제"))
    run()
    before, after = (
        load_bundled("korean").find("어제"),
        recognizer.packs.load("korean").find("작일"),
    )
    assert after.gloss.sign_id == before.gloss.sign_id
    assert (len(after.examples), after.traits) == (len(before.examples) + 1, before.traits)


@pytest.mark.parametrize("replacing", [False, True])
def test_an_own_pack_is_extended_unless_replacing(portal, run, recognizer, clip, replacing):
    recognizer.packs.add(
        Pack("korean", Lexicon("ko")).with_entries(
            [PackEntry(Gloss(("손콜",)), load_bundled("turkish").entries[0].examples[:1])]
        ),
        replacing=True,
    )
    portal.add("작일", clip("어제"))
    run(replacing=replacing)
    words = {entry.gloss.words[0] for entry in recognizer.packs.load("korean").entries}
    assert ("손콜" in words, "여동생" in words) == (not replacing, replacing)
    assert recognizer.packs.load("korean").find("작일").examples


def test_an_earlier_releases_import_opens_and_is_converted(portal, run, recognizer, clip, home):
    entry = PackEntry(Gloss(("잠복",)), load_bundled("turkish").entries[0].examples[:1])
    recognizer.packs.add(EMPTY_PACK.with_entries([entry]), replacing=True)
    assert signs(recognizer.packs.load("korean")) == {"잠복": 1}
    portal.add("잠복", clip("어제"))
    run()
    assert signs(recognizer.packs.load("korean")) == signs(load_bundled("korean")) | {"잠복": 1}
    assert not (home / "packs" / "korean.sonqol").exists()


def test_two_imports_cannot_run_at_once(portal, run, clip):
    portal.add("어제", clip("어제"))
    refusals = []

    def second_import():
        with pytest.raises(InvalidInputError, match="Another import") as refusal:
            run()
        refusals.append(refusal)

    def meanwhile(*_):
        (thread := threading.Thread(target=second_import)).start()
        thread.join()

    run(on_progress=meanwhile)
    assert len(refusals) == 2


def test_what_was_taught_outlives_every_import(portal, run, recognizer, clip):
    packs, examples = recognizer.packs, (e.examples[:1] for e in load_bundled("turkish").entries)
    for word in ("잠복", "손콜"):
        packs.teach("korean", Gloss((word,)), next(examples), "ko")
    portal.add("잠복,은닉", clip("어제"))
    run()
    packs.teach("korean", Gloss(("손콜2",)), next(examples), "ko")
    run()
    expected = signs(load_bundled("korean")) | {"잠복/은닉": 2, "손콜": 1, "손콜2": 1}
    assert signs(packs.load("korean")) == expected

    recognizer.remove_pack("korean")
    assert {"잠복", "손콜", "손콜2"} <= signs(packs.load("korean")).keys()
    assert not recognizer.get_training_directory("korean").exists()
