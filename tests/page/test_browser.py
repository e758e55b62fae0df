"""The page as a signer uses it: Chromium, a real server, and a real clip as the camera."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, as_camera, chromium, korean_clips, part, press, visit
from tests.support.service import Server, render_video, wait_until

pytestmark = pytest.mark.slow

HOSTILE = ["<img src=x onerror=alert(1)>", "<script>alert(1)", "=1+1", "..\\x\"'&amp;{word}"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("page") / "home")
    server.environment["HF_HUB_OFFLINE"] = "1"
    yield server.start()
    server.stop()


@pytest.fixture(scope="module")
def camera(tmp_path_factory, data):
    clip = korean_clips(data)["여동생"]
    return as_camera(clip, tmp_path_factory.mktemp("camera") / "camera.y4m", rest=1)


@pytest.fixture(scope="module")
def browser(camera):
    with chromium(camera) as browser:
        yield browser


@pytest.fixture
def user(server, request):
    client = server.client(request.node.name[-40:])
    client.patch("/v1/account", json={"pack": "korean"})
    yield client
    client.close()


@pytest.fixture
def link(server, user):
    return f"{server.url}/#sign-in={user.headers['Authorization'].split()[1]}"


def record(page, camera):
    """Two turns of the camera's loop hold the whole sign, wherever the take begins."""
    press(page, "Use the camera")
    press(page, "Record")
    expect(part(page, "clock")).to_be_visible()
    shown = "video => video.getVideoPlaybackQuality().totalVideoFrames"
    preview = part(page, "camera")
    enough = preview.evaluate(shown) + 2 * camera.read_bytes().count(b"FRAME\n")
    wait_until(lambda: preview.evaluate(shown) > enough)
    press(page, "Stop and send")


def video_file(name, *words):
    return {"name": name, "mimeType": "video/mp4", "buffer": render_video(*words)}


def test_a_signer_records_corrects_plays_and_teaches(browser, camera, link, user):
    with visit(browser, link) as page:
        record(page, camera)
        sentence = part(page, "sentence")
        expect(sentence).to_contain_text("여동생")
        place = page.locator(".word", has_text="여동생").first.get_attribute("data-key")
        word = page.locator(".word").nth(int(place))
        assert page.evaluate("[...document.querySelectorAll('video')].every(v => !v.srcObject)")
        expect(part(page, "video")).to_be_visible()
        inked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
        assert part(page, "overlay").evaluate(inked)
        press(page, "Play the video")
        page.wait_for_function("() => document.querySelector('.player video').played.length")

        word.click()
        choices = page.locator("#word .tile")
        expect(choices).to_have_count(5)
        page.wait_for_function("() => document.querySelector('#word video').videoWidth")
        other = choices.nth(1).locator("b").inner_text()
        choices.nth(1).click()
        expect(word).to_contain_text(f"{other.split(' / ')[0]} Picked")
        expect(word).to_be_focused()
        page.get_by_label("Question").check()
        expect(sentence).to_contain_text("?")
        press(page, "Play aloud")
        expect(part(page, "speaking-text")).to_contain_text("Played to the end")

        press(page, "Teach", "link")
        part(page, "form").get_by_label("Word").fill("민수")
        expect(part(page, "asked")).to_have_text("민수")
        record(page, camera)
        expect(part(page, "outcome")).to_contain_text("Learned: 민수")
        expect(part(page, "outcome")).to_contain_text("looks like the sign for 여동생")
    assert [lesson["word"] for lesson in user.get("/v1/lessons").json()["items"]] == ["민수"]


def test_every_fix_on_a_phone(browser, link, user):
    with visit(browser, link, **PHONE) as page:
        press(page, "Try an example")
        sentence, words = part(page, "sentence"), page.locator(".word")
        expect(sentence).to_have_text("어제 여동생을 만났어요.")

        def retype(index, text, button="Replace"):
            words.nth(index).click()
            page.get_by_label("Or type a word").fill(text)
            press(page, button)

        retype(1, "[?]")
        expect(sentence.locator("mark.gap")).to_have_text("[?]")
        expect(part(page, "notes")).to_contain_text("Unknown signs: 1")
        retype(1, "친구")
        expect(sentence).to_have_text("어제 친구를 만났어요.")
        press(page, "Remember how I sign this")
        expect(page.locator("#toast")).to_contain_text("how you sign 친구")
        words.first.click()
        press(page, "Leave this word out")
        expect(sentence).not_to_contain_text("어제")
        page.get_by_label("Past").check()
        page.get_by_label("Negative").check()
        part(page, "grammar").get_by_label("Style").select_option("formal")
        expect(sentence).to_have_text(re.compile("친구를 (안 만났|만나지 않았)습니다."))
        words.first.click()
        press(page, "Undo my change")
        expect(sentence).to_contain_text("어제")
        retype(1, "나", "Insert before")
        expect(words).to_have_count(4)

        page.reload()
        expect(page.get_by_label("Past")).to_be_checked()
        expect(part(page, "no-video")).to_be_visible()
        press(page, "History", "link")
        part(page, "search").fill("없는 말")
        expect(part(page, "empty")).to_be_visible()
        part(page, "search").fill("친구")
        expect(part(page, "list")).to_contain_text("친구를")
        press(page, "Delete")
        page.locator("#confirm").get_by_role("button", name="Delete").click()
        expect(part(page, "empty")).to_be_visible()
    assert user.get("/v1/translations").json()["items"] == []
    assert [lesson["word"] for lesson in user.get("/v1/lessons").json()["items"]] == ["친구"]


def test_a_video_outlives_a_lost_connection(browser, link):
    with visit(browser, link, **PHONE | {"viewport": {"width": 320, "height": 480}}) as page:
        keys = []
        page.on("request", lambda request: keys.append(request.headers.get("idempotency-key")))
        page.route("**/events", lambda route: route.abort())
        page.route("**/v1/translations?*", lambda route: route.abort(), times=1)
        part(page, "file").set_input_files([video_file("a.mp4", "어제")])
        expect(part(page, "problem")).to_contain_text("cannot be reached")
        expect(part(page, "problem")).to_be_in_viewport(ratio=0.99)
        press(page, "History", "link")
        press(page, "Translate", "link")
        with page.expect_request("**/events"):
            press(page, "Send it again")
        page.unroute_all()
        expect(part(page, "sentence")).to_contain_text("어제")
    first, second = filter(None, keys)
    assert first == second


def test_guided_teaching_and_sharing(browser, link, user):
    def sharing():
        return user.get("/v1/lessons").json()["items"][0]["sharing"]

    with visit(browser, link) as page:
        press(page, "Teach", "link")
        needed = part(page, "missing").get_by_role("button")
        first, second = needed.nth(0).inner_text(), needed.nth(1).inner_text()
        needed.first.click()
        part(page, "file").set_input_files([video_file("a.mp4", "어제")])
        expect(part(page, "form").get_by_label("Word")).to_have_value(second)
        expect(needed.first).to_have_text(second)

        press(page, "Share")
        press(page, "Offer it")
        expect(page.locator("#confirm")).to_be_visible()
        assert sharing() == "private"
        page.get_by_label("I agree").check()
        press(page, "Offer it")
        expect(part(page, "list")).to_contain_text("awaiting approval")
        assert sharing() == "offered"
        press(page, "Withdraw")
        expect(part(page, "list")).to_contain_text("Only for you")
        assert sharing() == "private"

        press(page, "Signs", "link")
        part(page, "search").fill(first)
        taught = part(page, "list").locator("li").filter(has_text="Taught by you")
        expect(taught).to_have_text([re.compile(f"^{first}")])


def test_hostile_names_stay_text(browser, link, user):
    markup = HOSTILE[0]
    user.patch("/v1/account", json={"name": markup})
    user.post("/v1/keys", json={"label": markup})
    video = {"video": (f"../{markup}.mp4", render_video("어제"))}
    user.post("/v1/teachings", params={"word": markup, "wait": 60}, files=video)
    user.post("/v1/translations?wait=60", files=video)
    user.post("/v1/sentences", json={"glosses": HOSTILE, "to": "en"})
    with visit(browser, link) as page:

        def shows(place, text):
            expect(place).to_contain_text(text)
            assert page.locator("body script, img[src=x]").count() == 0

        for tab, place in [("Signs", "list"), ("Teach", "list"), ("Settings", "keys")]:
            press(page, tab, "link")
            shows(part(page, place), markup)
        expect(page.get_by_label("Your name")).to_have_value(markup)
        press(page, "History", "link")
        shows(part(page, "list"), f"{markup}.mp4")
        part(page, "list").get_by_role("link").first.click()
        shows(part(page, "sentence"), " ".join(HOSTILE))
        expect(page.get_by_label("Past")).to_be_hidden()
        page.locator(".word").first.click()
        shows(page.locator("#word-title"), markup)
        page.keyboard.press("Escape")

        press(page, "Settings", "link")
        with page.expect_download() as download:
            press(page, "Download all my data")
        assert zipfile.ZipFile(download.value.path()).namelist()
        press(page, "Delete my account")
        page.get_by_label("I understand").check()
        press(page, "Delete everything")
        expect(page.get_by_label("Sign-in link or key")).to_be_visible()
    assert user.get("/v1/account").status_code == 401


def test_signs_are_filtered_by_topic_and_one_without_an_example_opens_teaching(browser, user, link):
    user.patch("/v1/account", json={"pack": "russian"})
    with visit(browser, link) as page:
        page.click("#tabs [href='#signs']")
        page.get_by_label("Topic", exact=True).select_option(label="Money")
        tiles = page.locator("#signs-view .tile")
        expect(tiles.filter(has_text="деньги")).to_have_count(1)
        expect(tiles.filter(has_text="брат")).to_have_count(0)
        page.get_by_label("Search for a word").fill("квитанция")
        expect(tiles).to_have_count(1)
        tiles.filter(has_text="No example to show").click()
        expect(page.locator("#teach-view [name=word]")).to_have_value("квитанция")


def test_the_printed_link_signs_in_once_and_the_keyboard_is_enough(browser, server):
    with visit(browser, server.link, locale="kk") as page:
        expect(part(page, "about")).to_contain_text("орыс ым тілінен")
        assert "sign-in" not in page.url
        part(page, "file").set_input_files([video_file("a.mp4") | {"buffer": b"some text"}])
        expect(part(page, "problem")).to_contain_text("Бұл файл бейне емес")
        part(page, "typing").locator("input").fill("ана сөмке әкелу")
        page.keyboard.press("Enter")
        assumed = part(page, "sentence").locator("mark.assumed")
        expect(assumed).to_have_text(["Анам", "әкелді"])
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        expect(assumed).to_have_text(["әкелді"])
        page.locator("#language").select_option("ru")
        expect(page.get_by_role("heading", level=1)).to_have_text("Ваше сообщение")
    with visit(browser, server.link) as page:
        expect(page.get_by_role("alert")).to_contain_text("no longer works")


@pytest.mark.parametrize("language", ["ko", "kk", "ru"])
def test_every_view_fits_a_small_phone_and_names_its_controls(browser, link, language):
    with visit(browser, link, locale=language, viewport={"width": 320, "height": 640}) as page:
        for view in ("translate", "live", "signs", "teach", "history", "settings"):
            page.click(f"#tabs [href='#{view}']")
            expect(page.locator(f"#{view}-view")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 320, view
            unnamed = r"- (button|link|textbox|searchbox|combobox|checkbox)(:|$)"
            assert not re.search(unnamed, page.locator("body").aria_snapshot(), re.M), view


def test_clauses_readings_and_own_wording(browser, link, user):
    glosses = ["엄마", "아프다", "나", "학교", "가다"]
    message = user.post("/v1/sentences", json={"glosses": glosses, "to": "ko"}).json()
    with visit(browser, link, **PHONE) as page:
        part(page, "capture").wait_for()
        page.evaluate("id => { location.hash = `message/${id}`; }", message["id"])
        sentence = part(page, "sentence")
        expect(sentence).to_have_text(message["sentence"])
        press(page, message["alternatives"][0]["text"])
        expect(sentence).to_have_text(message["alternatives"][0]["text"])
        page.get_by_role("checkbox", name="학교").check()
        expect(sentence).to_contain_text("학교에 안")
        page.locator(".word").nth(2).click()
        press(page, "Start a new sentence here")
        expect(sentence).to_contain_text("요. ")
        press(page, "Edit the text")
        page.get_by_role("textbox", name="Your message").fill(HOSTILE[0])
        press(page, "Save")
        expect(sentence).to_have_text(HOSTILE[0])
        press(page, "Back to the signs")
        expect(sentence).to_contain_text("학교에 안")

        press(page, "Teach", "link")
        press(page, "Teach ten words at once")
        expect(part(page, "outcome").get_by_role("listitem")).to_have_count(10)
        with page.expect_request("**/v1/teachings?*") as request:
            page.locator("#teach-view [type=file]").set_input_files(video_file("a.mp4"))
        assert request.value.url.count("word=") == 10
