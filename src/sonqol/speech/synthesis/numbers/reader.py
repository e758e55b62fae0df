"""Finds each number in a text and decides what kind it is. A subclass says it in one language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import ClassVar

_WORD_BREAK = "\n"
_CONTEXT_CHARACTERS = 30
_MAX_QUANTITY_DIGITS = 12
_MIN_CODE_DIGITS = 4
_MAX_DENOMINATOR = 10

_NUMBER = re.compile(
    r"""(?P<phone>\+[0-9][0-9\n()-]{5,20}[0-9]
        |(?<![0-9])[78][\n-]?\(?[0-9]{3}\)?[\n-]?[0-9]{3}[\n-][0-9]{2}[\n-]?[0-9]{2}(?![0-9])
        |(?<![0-9])0[0-9]{1,2}\n[0-9]{3,4}\n[0-9]{4}(?![0-9]))
    |(?P<minus>(?<![^\n(])[-−])?
     (?P<digits>[1-9][0-9]{0,2}(?:\n[0-9]{3}(?![0-9]))+(?:[.,][0-9]+)?|[0-9]+(?:[.,:/-][0-9]+)*)""",
    re.VERBOSE,
)
_GROUPED = r"[1-9][0-9]{{0,2}}(?:{0}[0-9]{{3}}){{{1},}}"


@dataclass(frozen=True)
class Context:
    """The lower-case text on either side of a number, with a space between words."""

    before: str = ""
    after: str = ""


class NumberReader(ABC):
    minus_word: ClassVar[str]
    plus_word: ClassVar[str]
    hyphen_word: ClassVar[str] = "-"
    code_words: ClassVar[re.Pattern[str]]
    """Matches the text before a number that is read digit by digit, such as a phone number."""
    address_words: ClassVar[re.Pattern[str]]
    """Matches the text around `12/3` where it is no fraction."""
    groups_with_comma: ClassVar[bool] = False
    """Whether `1,500` is a thousand and a half, and not a decimal."""
    ending: ClassVar[re.Pattern[str]]
    """Matches what follows an integer and is said as a part of it, such as an ordinal's suffix."""

    def spell_words(self, words: Sequence[str]) -> list[str]:
        text, pieces, position = _WORD_BREAK.join(words), [], 0
        for match in _NUMBER.finditer(text):
            before = text[max(match.start() - _CONTEXT_CHARACTERS, 0) : match.start()]
            after = text[match.end() : match.end() + _CONTEXT_CHARACTERS]
            context = Context(*(part.replace(_WORD_BREAK, " ").lower() for part in (before, after)))
            spoken, end = self._read_match(match, context), match.end()
            if not match["phone"] and (ending := self.ending.match(context.after)):
                spoken, end = self.attach_ending(spoken, ending), end + ending.end()
            line_breaks = _WORD_BREAK * text.count(_WORD_BREAK, match.start(), end)
            # Text that touches the number stays with it, so the word breaks go after that text.
            tail = re.match(r"[^\n0-9+]*", text[end:]) if line_breaks else None
            pieces += [text[position : match.start()], spoken, tail[0] if tail else "", line_breaks]
            position = end + (tail.end() if tail else 0)
        return "".join([*pieces, text[position:]]).split(_WORD_BREAK)

    @abstractmethod
    def read_integer(self, number: int, context: Context) -> str: ...

    @abstractmethod
    def read_decimal(self, whole: int, fraction_digits: str) -> str: ...

    @abstractmethod
    def read_fraction(self, numerator: int, denominator: int) -> str: ...

    @abstractmethod
    def read_date(self, day: date, context: Context) -> str: ...

    @abstractmethod
    def get_slash_word(self, context: Context) -> str: ...

    @abstractmethod
    def attach_ending(self, spoken: str, ending: re.Match[str]) -> str: ...

    def read_digits(self, digits: str) -> str:
        return " ".join(self.read_integer(int(digit), Context()) for digit in digits)

    def read_time(self, hour: int, minutes: str, context: Context) -> str:
        context = Context(before=context.before)
        return f"{self.read_integer(hour, context)} {self._read_run(minutes, context)}"

    def is_code(self, digits: str, context: Context) -> bool:
        return len(digits) >= _MIN_CODE_DIGITS and bool(self.code_words.search(context.before))

    def _read_match(self, match: re.Match[str], context: Context) -> str:
        if phone := match["phone"]:
            return f"{self.plus_word} " * phone.startswith("+") + self._read_code(phone)
        return f"{self.minus_word} " * bool(match["minus"]) + self._read_number(
            match["digits"], context
        )

    def _read_number(self, text: str, context: Context) -> str:
        if day := _parse_date(text):
            return self.read_date(day, context)
        if time := re.fullmatch(r"([01]?[0-9]|2[0-4]):([0-5][0-9])", text):
            return self.read_time(int(time[1]), time[2], context)
        if text.count("-") > 1 or (
            re.fullmatch(r"(0[0-9]+|[0-9]{3,4})-[0-9]{4}", text)
            and not re.fullmatch(r"((19|20)[0-9]{2}-?){2}|[0-9]+00-[0-9]+00", text)
        ):
            return self._read_code(text)
        if slash := re.fullmatch(r"([1-9])/([1-9][0-9]?)", text):
            numerator, denominator = map(int, slash.groups())
            is_address = self.address_words.search(f"{context.before} {context.after}")
            if numerator < denominator <= _MAX_DENOMINATOR and not is_address:
                return self.read_fraction(numerator, denominator)
        separators = {"/": f" {self.get_slash_word(context)} ", "-": self.hyphen_word, ":": ", "}
        return "".join(
            separators.get(part) or self._read_quantity(part, context)
            for part in re.split("([/:-])", text)
        )

    def _read_quantity(self, text: str, context: Context) -> str:
        for mark, min_group_count in (
            (_WORD_BREAK, 1),
            (",", 2 - self.groups_with_comma),
            (".", 2),
        ):
            grouped = _GROUPED.format(re.escape(mark), min_group_count)
            if re.fullmatch(rf"{grouped}(?:(?!{re.escape(mark)})[.,][0-9]+)?", text):
                text, context = (
                    text.replace(mark, ""),
                    Context(self.code_words.sub("", context.before), context.after),
                )
        whole, *rest = re.split("[.,]", text)
        if len(rest) == 1 and len(text) <= _MAX_QUANTITY_DIGITS:
            return self.read_decimal(int(whole), rest[0])
        return ", ".join(self._read_run(digits, context) for digits in (whole, *rest))

    def _read_run(self, digits: str, context: Context) -> str:
        has_leading_zero = digits[0] == "0" and len(digits) > 1
        is_phone = re.fullmatch("[78][0-9]{10}", digits) and not digits.endswith("0000")
        if (
            has_leading_zero
            or is_phone
            or len(digits) > _MAX_QUANTITY_DIGITS
            or self.is_code(digits, context)
        ):
            return self.read_digits(digits)
        return self.read_integer(int(digits), context)

    def _read_code(self, text: str) -> str:
        return ", ".join(map(self.read_digits, re.findall("[0-9]+", text)))


def _parse_date(text: str) -> date | None:
    for pattern in ("%d.%m.%Y", "%Y.%m.%d", "%Y-%m-%d"):
        with suppress(ValueError):
            return date.strptime(text, pattern)
    return None
