"""The small steps around a translation, and a server that many use at once."""

from functools import partial
from itertools import count
from time import monotonic

import httpx

from benchmarks.speed.checks import mostly, plays, require, same
from benchmarks.speed.interfaces.bot import Bot
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.meter import Cost
from benchmarks.speed.run import Run
from sonqol.service.jobs.job import Job

TITLE = "A conversation, and a crowd"

_WORDS = ["мен", "хат", "жазу"]
_BUSY_USERS = 4


def time(run: Run) -> None:
    run.through([Rest], partial(_over_rest, run))
    run.through([Bot], partial(_in_the_bot, run))


def _draft(interface: Rest | Bot) -> Job:
    return interface.service.drafts.write(interface.user_id, _WORDS, "kk")


def _fix(run: Run, interface: Rest | Bot) -> None:
    fixes = (interface.negate(_draft(interface).id) for _ in range(run.rounds))
    cost = interface.typical(fixes, lambda sentence: require("жазба" in sentence, sentence))
    run.table.put("A fix, to the new draft", interface.name, cost)


def _over_rest(run: Run, rest: Rest) -> None:
    _fix(run, rest)
    note = run.videos.short_note()
    rest.install(run.vocabularies.sentences)
    rest.warm(note)

    def probe(state: str) -> None:
        health = [partial(rest.client.get, "/healthz")] * 50
        run.table.put(f"`/healthz`, {state}", rest.name, rest.typical(health, _is_ok))
        cost = rest.time(rest.translate(note), lambda read: mostly(read.words, note.words))
        run.table.put(f"A 3-second note, {state}", rest.name, cost)

    def send(client: httpx.Client) -> httpx.Response:
        files = {"video": note.path.read_bytes()}
        return client.post("/v1/translations", params={"pack": note.pack}, files=files)

    probe("idle")
    for number in range(run.size(_BUSY_USERS, quick=1)):
        busy = rest.client_of(rest.service.accounts.get_by_handle(f"busy {number}").id)
        next(sent for sent in count() if not send(busy).is_success)
    probe("while others fill the queue")
    waiting = rest.get("/metrics").text
    require('sonqol_jobs{status="queued"} 0.0' not in waiting, "the queue ran empty")
    run.table.notes.append("With a full queue, CPU includes the workers' time on others' videos.")


def _is_ok(answer: httpx.Response) -> None:
    same(answer.status_code, httpx.codes.OK)


def _in_the_bot(run: Run, bot: Bot) -> None:
    signer, contact, note = bot.signer, bot.contact, run.videos.short_note()
    _fix(run, bot)
    bot.install(run.vocabularies.sentences)
    bot.translate(note)()
    steps: dict[str, list[Cost]] = {}

    def step(name: str, act, person, text: str = "", kind: str | None = None, check=bool) -> None:
        def action():
            began = monotonic()
            act()
            return person.assert_received(text, kind, since=began)

        steps.setdefault(name, []).append(bot.time(action, check))

    for _ in range(run.rounds):
        step(
            "A video, to its receipt",
            partial(signer.send_video, note.path.read_bytes()),
            signer,
            "👀",
        )
        signer.assert_received("📝")
        for kind in ("text", "voice"):
            job = _draft(bot)
            send = partial(signer.press, "📨", bot.newest_draft(job.id), wait=False)
            check = bool if kind == "text" else lambda post: plays(post.content, 0.5)
            step(
                f"Send, to the contact's {kind}",
                send,
                contact,
                job.draft.sentence.text,
                kind,
                check,
            )
        step("A typed reply, to the signer", partial(contact.say, "рақмет"), signer, "рақмет")
    for name, costs in steps.items():
        run.table.put(name, bot.name, Cost.typical(costs))

    for size in run.size((20, 200), quick=(20,)):
        people = [bot.telegram.person(f"Person {number}", "kk") for number in range(size)]
        cost = bot.time(partial(_all_start, people), lambda posts: require(all(posts), "no answer"))
        run.table.put(f"`/start` from {size} chats at once", bot.name, cost)


def _all_start(people: list) -> list[str]:
    for person in people:
        person.say("/start")
    return [person.assert_received().text for person in people]
