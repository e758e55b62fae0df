"""Applies a `Fix` to a draft, and writes again what it changed."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from sonqol.domain.errors import InvalidInputError
from sonqol.domain.sentence import (
    Alternative,
    Assumption,
    Feature,
    Gender,
    Mood,
    Possessor,
    Sentence,
    Tense,
    Token,
    WordChoice,
    Writer,
)
from sonqol.domain.signs import Gloss
from sonqol.generation import language_code
from sonqol.service.drafts.builder import DraftBuilder, SentenceInput, get_kept_indexes
from sonqol.service.drafts.draft import (
    Draft,
    DraftSentence,
    collect_choices,
    get_offsets,
)
from sonqol.service.drafts.editor import MESSAGE_FIELDS, DraftEditor, get_item
from sonqol.service.drafts.fixes import (
    Fix,
)
from sonqol.service.values import to_single_line

_FEATURE_TYPES = {
    Feature.TENSE: Tense,
    Feature.POSSESSOR: Possessor,
    Feature.GENDER: Gender,
    Feature.MOOD: Mood,
}


def apply_fix(
    builder: DraftBuilder, draft: Draft, fix: Fix, parse_word: Callable[[str], Gloss]
) -> Draft:
    """Only the sentences that `fix` changes are written again."""
    language = draft.sentences[0].written.language
    if fix.alternative is not None:
        if fix.model_fields_set - {"alternative", "revision"}:
            raise InvalidInputError("`alternative` cannot be combined with other changes.")
        return _select_alternative(builder, draft, fix.alternative)
    confirmed = [get_item(draft.sentence.assumed, index, "assumption") for index in fix.confirm]
    draft = _confirm_assumptions(draft, confirmed)
    pinned = tuple(map(builder.pin_synonyms, draft.sentences))
    editor = DraftEditor(draft.model_copy(update={"sentences": pinned}))
    for name, value in fix.get_changes().items():
        if fix.clause is None or name in MESSAGE_FIELDS:
            editor.set_message_grammar(name, value)
        else:
            editor.set_clause_grammar(fix.clause, name, value)
    for word_fix in fix.words:
        editor.apply_word_fix(word_fix, parse_word)
    # A sentence that did not change stays unpinned, so that its alternatives remain valid.
    unpinned = dict(zip(map(_get_input, pinned), map(_get_input, draft.sentences), strict=True))
    inputs = [unpinned.get(item, item) for item in editor.get_inputs()]
    if "to" in fix.model_fields_set:
        draft = draft.model_copy(update={"to": language_code(fix.to) if fix.to else None})
    if draft.wording and fix.model_fields_set <= {"to", "revision"}:
        return builder.translate(draft, draft.to, previous=draft)
    if fix.sentence is None:
        return builder.write(inputs, language, draft)
    # The signer typed over the text that they saw, so the wording is in that text's language.
    wording = _create_wording(fix.sentence, draft)
    written = builder.write(inputs, language, draft.model_copy(update={"to": None}))
    return written.model_copy(update={"wording": wording, "to": draft.to})


def _get_input(sentence: DraftSentence) -> SentenceInput:
    return SentenceInput(sentence.words, sentence.grammar)


def _create_wording(typed: str, draft: Draft) -> Sentence:
    if not (text := to_single_line(typed, len(typed))):
        raise InvalidInputError("`sentence` is blank. Send null to go back to the signs.")
    mood = {"?": Mood.QUESTION, "!": Mood.EXCLAMATION}.get(text[-1], Mood.STATEMENT)
    tokens = tuple(map(Token, text.split(" ")))
    return Sentence(text, draft.sentence.language, mood, Writer.TYPED, tokens=tokens)


def _select_alternative(builder: DraftBuilder, draft: Draft, index: int) -> Draft:
    """Rules write it, as they wrote its preview. The reading that it replaces stays on offer."""
    number, selected = get_item(draft.alternatives, index, "alternative")
    old = draft.sentences[number]
    kept_indexes = get_kept_indexes(old.words)
    editor = DraftEditor(Draft(sentences=(old,)))
    for field in fields(WordChoice)[1:]:
        editor.set_word_grammar(kept_indexes, field.name, None)
        for choice in selected.grammar.choices:
            if (value := getattr(choice, field.name)) is not None:
                editor.set_word_grammar([kept_indexes[choice.source]], field.name, value)
    item = SentenceInput(editor.get_inputs()[0].words, replace(selected.grammar, choices=()))
    sentences = list(draft.sentences)
    written = builder.write_by_rule(item, old.written.language)
    sentences[number] = DraftSentence(**item._asdict(), written=written)
    new = builder.translate(draft.model_copy(update={"sentences": tuple(sentences)}), draft.to)

    old_choices = collect_choices([old.words[index] for index in kept_indexes])
    others = [one for n, one in draft.alternatives if n == number and one is not selected]

    def offer_others(sentence: Sentence, old_text: str) -> Sentence:
        replaced = Alternative(old_text, replace(old.grammar, choices=old_choices))
        return replace(sentence, alternatives=(replaced, *others))

    if draft.translation and not draft.back_translation and not new.back_translation:
        texts = list(new.translation)
        texts[number] = offer_others(texts[number], draft.translation[number].text)
        return new.model_copy(update={"translation": tuple(texts)})
    old_text = builder.write_by_rule(_get_input(old), written.language).text
    sentences[number] = DraftSentence(**item._asdict(), written=offer_others(written, old_text))
    return new.model_copy(update={"sentences": tuple(sentences)})


def _confirm_assumptions(draft: Draft, confirmed: Sequence[Assumption]) -> Draft:
    """The written text is kept, so no word changes whichever writer wrote it."""
    editor = DraftEditor(draft)
    for assumption in confirmed:
        value = _FEATURE_TYPES[assumption.feature](assumption.value)
        if assumption.feature in MESSAGE_FIELDS:
            editor.set_message_grammar(assumption.feature, value)
        elif assumption.source is not None:
            editor.set_word_grammar([assumption.source], assumption.feature, value)
    keys = {(item.feature, item.source, item.source is None and item.word) for item in confirmed}
    features = {item.feature for item in confirmed if item.feature in MESSAGE_FIELDS}
    sentences, offsets = [], get_offsets(draft.sentences)
    for sentence, item, offset in zip(draft.sentences, editor.get_inputs(), offsets, strict=True):
        assumed = tuple(
            a
            for a in sentence.written.assumed
            if a.feature not in features
            and (a.feature, None, a.word) not in keys
            and (a.source is None or (a.feature, a.source + offset, False) not in keys)
        )
        written = replace(sentence.written, assumed=assumed)
        sentences.append(sentence.model_copy(update={**item._asdict(), "written": written}))
    return draft.model_copy(update={"sentences": tuple(sentences)})
