"""Numbers in Korean. The counter decides between native and Sino-Korean numerals."""

import re
from datetime import date
from typing import override

from num2words import num2words

from sonqol.speech.synthesis.numbers.reader import Context, NumberReader

_DIGITS = "공일이삼사오육칠팔구"
_NATIVE_UNITS = ("", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉")
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_NATIVE_COUNTERS = (
    "개(?![월국년])|달(?!러)|번째|명|살|시간|시|사람|마리|권|잔|병(?!동|실)|장|벌|켤레|송이|그릇|가지|군데|채|알"
    "|대|봉지|봉|칸|통|곳|조각|방울|끼|판|줄|건|상자|박스|팩|컵|숟가락|스푼|바퀴|정거장|배|번"
)
_SINO_COUNTERS = (
    "원|년|월|일(?!까)|분|초|층|호|도|개월|주|인분|세|학년|퍼센트|킬로|그램|미터|리터|달러"
)
_PARTICLE = "[이가은는을를에의도만씩요예입밖과와으로부까째쯤정짜반]"
_NATIVE_COUNTER = re.compile(rf"({_NATIVE_COUNTERS})| ({_NATIVE_COUNTERS})(?={_PARTICLE}|\W|$)")
_LABEL = re.compile(
    r" ?번(지|길| ?(버스|출구|창구|방|문제|게이트|승강장|좌석|진료실|손님|환자|[가-힣]*선))"
)
_SERVICE_NUMBERS = {"112", "114", "119", "129", "1339"}
_MONTHS = {6: "유", 10: "시"}
_MAX_NATIVE = 99


class KoreanReader(NumberReader):
    minus_word, plus_word, hyphen_word = "마이너스", "플러스", " 다시 "
    code_words = re.compile(r"(번호|전화|연락처|계좌)[는은가이:]? ?$")
    address_words = re.compile("번지|주소|아파트")
    groups_with_comma = True
    ending = re.compile(f"(?={_NATIVE_COUNTERS}|(?!월){_SINO_COUNTERS})")

    @override
    def read_integer(self, number: int, context: Context) -> str:
        # In a range such as 2~3개, the first number takes the counter of the second.
        after = re.sub("^[~∼][0-9]+", "", context.after)
        if after.startswith("월") and number in _MONTHS:
            return _MONTHS[number]
        match = _NATIVE_COUNTER.match(after)
        counter = match and (match[1] or match[2])
        is_sino = (
            not 0 < number <= _MAX_NATIVE
            or context.before.endswith("제")
            or (counter == "시" and number > 12)
            or (counter == "대" and number % 10 == 0)
            or (
                counter == "번" and (number > 10 or _LABEL.match(after) or "번호" in context.before)
            )
        )
        if not counter or is_sino:
            return str(num2words(number, lang="ko"))
        if (number, counter) == (1, "번째"):
            return "첫"
        return "스무" if number == 20 else _NATIVE_TENS[number // 10] + _NATIVE_UNITS[number % 10]

    @override
    def read_decimal(self, whole: int, fraction_digits: str) -> str:
        digits = self.read_digits(fraction_digits).replace("공", "영")
        return f"{self.read_integer(whole, Context())} 점 {digits}"

    @override
    def read_fraction(self, numerator: int, denominator: int) -> str:
        parts, count = (self.read_integer(n, Context()) for n in (denominator, numerator))
        return f"{parts}분의 {count}"

    @override
    def read_date(self, day: date, context: Context) -> str:
        parts = zip((day.year, day.month, day.day), "년월일", strict=True)
        return " ".join(
            self.read_integer(number, Context(after=unit)) + unit for number, unit in parts
        )

    @override
    def read_time(self, hour: int, minutes: str, context: Context) -> str:
        spoken = f"{self.read_integer(hour, Context(after='시'))} 시"
        return (
            f"{spoken} {self.read_integer(int(minutes), Context())} 분" if int(minutes) else spoken
        )

    @override
    def read_digits(self, digits: str) -> str:
        return "".join(_DIGITS[int(digit)] for digit in digits)

    @override
    def is_code(self, digits: str, context: Context) -> bool:
        is_counted = re.match(f" ?({_NATIVE_COUNTERS}|{_SINO_COUNTERS}|[만천a-z%/])", context.after)
        is_service = digits in _SERVICE_NUMBERS and not re.search("혈압|혈당|맥박", context.before)
        return not is_counted and (is_service or super().is_code(digits, context))

    @override
    def get_slash_word(self, context: Context) -> str:
        return "에" if "혈압" in context.before else "슬래시"

    @override
    def attach_ending(self, spoken: str, ending: re.Match[str]) -> str:
        return spoken if ending.string.startswith("월") else f"{spoken} "
