"""Browsing and searching the signs, and showing those that a message names."""

from collections.abc import Sequence
from itertools import islice

from aiogram.utils.formatting import Bold, Italic

from sonqol.bot import callbacks
from sonqol.bot.context import HandlerContext
from sonqol.bot.keyboards import Button, Rows, build_grid, build_pager, button, hash_name
from sonqol.bot.localizer import Localizer, StaleButtonError, truncate_text
from sonqol.bot.payloads import Drawing
from sonqol.bot.rich import Rich
from sonqol.bot.routes import on_callback, on_command
from sonqol.localization import get_topic_names
from sonqol.packs.lexicon import fold_spelling
from sonqol.service.lessons.vocabulary import SignInfo
from sonqol.service.media import MAX_DRAWN_SIGNS
from sonqol.service.values import to_single_line

_PAGE_SIZE = 24


@on_command("signs")
def show_dictionary(context: HandlerContext, text: str) -> None:
    if text:
        search_signs(context, text)
    else:
        browse_signs(context, 0)


@on_callback(callbacks.ListSigns)
def browse_signs(context: HandlerContext, page: int) -> None:
    _show_page(context, callbacks.ListSigns(page=page))


@on_callback(callbacks.ListTopics)
def list_topics(context: HandlerContext) -> None:
    _, pack = context._, context.service.vocabulary.pack(context.pack)
    names = get_topic_names(_.language)
    buttons = (
        button(name, callbacks.ListTopicSigns(topic_tag=hash_name(topic)))
        for name, topic in sorted((names.get(topic, topic), topic) for topic in pack.topics)
    )
    rows = [
        *build_grid(islice(buttons, _PAGE_SIZE), 2),
        [button(_("All topics"), callbacks.ListSigns())],
    ]
    context.reply.show_screen("signs", Bold(_("🗂 Topics")), rows=rows)


@on_callback(callbacks.ListTopicSigns)
def browse_topic(context: HandlerContext, topic_tag: str, page: int) -> None:
    topics = context.service.vocabulary.pack(context.pack).topics
    if (topic := next((one for one in topics if hash_name(one) == topic_tag), None)) is None:
        raise StaleButtonError
    _show_page(context, callbacks.ListTopicSigns(topic_tag=topic_tag, page=page), topic)


def search_signs(context: HandlerContext, text: str, if_none: str | None = None) -> None:
    _, vocabulary = context._, context.service.vocabulary
    found = vocabulary.search(context.user_id, context.pack, text) or list(
        dict.fromkeys(_find_signs(context, text))
    )
    query = fold_spelling(to_single_line(text))
    exact = [sign for sign in found if query in map(fold_spelling, sign.words)]
    if len(exact) == 1 or len(found) == 1:
        best = (exact or found)[0]
        others = [sign for sign in found if sign is not best][:6]
        send_drawing(context, best.word, build_grid(map(_build_sign_button, others), 3))
    elif found := found[:_PAGE_SIZE]:
        rows = build_grid(map(_build_sign_button, found), 3)
        context.reply.send(
            _("🔎 Press a word to see its sign."), _format_legend(_, found), rows=rows
        )
    else:
        missing = _(
            "🔎 No sign is known for “{word}”.", word=truncate_text(to_single_line(text), 60)
        )
        context.reply.send(
            missing, if_none, rows=[[button(_("🎓 Teach a sign"), callbacks.Teach())]]
        )


@on_callback(callbacks.ShowSign)
def show_sign(context: HandlerContext, word_tag: str) -> None:
    signs = context.service.vocabulary.search(context.user_id, context.pack)
    if (sign := next((one for one in signs if hash_name(one.word) == word_tag), None)) is None:
        raise StaleButtonError
    send_drawing(context, sign.word)


@on_callback(callbacks.ShowMessageSigns)
def show_signs(context: HandlerContext, message_id: str) -> None:
    _, text = context._, context.service.messages.get(context.user_id, message_id).sentence.text
    drawable = [sign for sign in _find_signs(context, text) if sign.examples]
    if not (found := drawable[:MAX_DRAWN_SIGNS]):
        context.reply.send(_("No sign is known for these words. You can teach some: /teach"))
        return
    caption = Rich.of(
        Bold(_("🤟 Single signs, not a translation")),
        Italic(_("Other words are missing, even “not”. Read the text too.")),
        " · ".join(_format_label(sign, 1) for sign in found),
        _format_legend(_, found),
    )
    words = tuple(sign.word for sign in found)
    context.reply.enqueue(Drawing(caption=caption, pack=context.pack, words=words))


def send_drawing(context: HandlerContext, word: str, rows: Rows | None = None) -> None:
    _, vocabulary, rows = context._, context.service.vocabulary, rows or []
    pack = vocabulary.pack(context.pack)
    sign = vocabulary.find_sign(context.user_id, pack.name, word)
    title = "/".join(sign.words)
    if not sign.examples:
        text = _(
            "Only the video model reads “{word}”, so there is no example to show."
            " You can teach it.",
            word=title,
        )
        context.reply.send(text, rows=[*rows, [button(_("🎓 Teach a sign"), callbacks.Teach())]])
        return
    note = _("Drawn from a description, with no real example yet") if sign.notation_only else None
    caption = Rich.of(Bold(title), Italic(_.format_pack(pack)), note)
    context.reply.enqueue(Drawing(caption=caption, pack=pack.name, words=(sign.word,), rows=rows))


def _show_page(
    context: HandlerContext,
    current: callbacks.ListSigns | callbacks.ListTopicSigns,
    topic: str = "",
) -> None:
    _, vocabulary = context._, context.service.vocabulary
    pack = vocabulary.pack(context.pack)
    found = vocabulary.search(context.user_id, pack.name, topic=topic)
    shown = found[current.page * _PAGE_SIZE :][:_PAGE_SIZE]
    rows = [
        *build_grid(map(_build_sign_button, shown), 3),
        build_pager(current, _PAGE_SIZE, len(found)),
        [button(_("🗂 Topics"), callbacks.ListTopics())] if pack.topics else [],
        [
            button(_("⭐ My signs"), callbacks.ListLessons()),
            button(_("🎓 Teach a sign"), callbacks.Teach()),
        ],
    ]
    context.reply.show_screen(
        "signs",
        Bold(_.format_pack(pack)),
        get_topic_names(_.language).get(topic, topic) or None,
        _("Known signs: {count}. Press one to see it, or search: /signs word", count=len(found)),
        _format_legend(_, shown),
        rows=rows,
    )


def _find_signs(context: HandlerContext, text: str) -> list[SignInfo]:
    """For a sentence, or a word with an ending."""
    return context.service.vocabulary.find_mentions(context.user_id, context.pack, text)


def _format_label(sign: SignInfo, word_count: int) -> str:
    words = "/".join(sign.words[:word_count])
    return f"≈ {words}" if sign.notation_only else words


def _format_legend(_: Localizer, signs: Sequence[SignInfo]) -> str | None:
    if any(sign.notation_only for sign in signs):
        return _("≈ marks a sign drawn from a description.")
    return None


def _build_sign_button(sign: SignInfo) -> Button:
    label = _format_label(sign, 2)
    return button(
        f"⭐ {label}" if sign.personal else label, callbacks.ShowSign(word_tag=hash_name(sign.word))
    )
