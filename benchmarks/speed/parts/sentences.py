"""From glosses to a sentence, by rule."""

from functools import partial

from benchmarks.speed.checks import require, same
from benchmarks.speed.gloss_lists import LANGUAGES, gloss_lists, glosses
from benchmarks.speed.interfaces.base import Interface
from benchmarks.speed.interfaces.command import Command
from benchmarks.speed.interfaces.library import Library
from benchmarks.speed.interfaces.rest import Rest
from benchmarks.speed.meter import Cost
from benchmarks.speed.run import Run
from sonqol.domain.sentence import Writer
from sonqol.generation import SentenceWriter
from sonqol.generation.typed import parse_line

TITLE = "Writing a sentence by rule"

_MANY_SIGNS = 200
_SYNONYMS = (
    "나/저/본인 집/주택/가옥 가다/이동/나아가다 밥/식사/끼니 먹다/들다/복용 원하다/소원/바라다"
)


def time(run: Run) -> None:
    writer = SentenceWriter()

    def cost_of(interface: Interface, language: str, lines: list[str]) -> Cost:
        costs = []
        for line in lines:
            expected = writer.write(parse_line(line), language)
            require(expected.writer is Writer.RULES, f"the rules did not write {line!r:.50}")
            check = partial(same, expected=expected.text)
            costs.append(interface.time(interface.write(line, language), check))
        return Cost.typical(costs)

    def through(interface: Interface) -> None:
        for language, name in LANGUAGES.items():
            first, *others = gloss_lists(language)[: run.size(100, quick=10)]
            cases = {"the first": [first]}
            if not isinstance(interface, Command):
                cases["an everyday one"] = others
            if language == "ko":
                cases["six signs of three synonyms"] = [_SYNONYMS]
            cases[f"{_MANY_SIGNS} signs"] = [" ".join(glosses(language, _MANY_SIGNS))]
            for case, lines in cases.items():
                run.table.put(
                    f"{name}, {case}", interface.name, cost_of(interface, language, lines)
                )

    run.through([Library, Command, Rest], through)
    run.table.notes.append("Korean loads its language model when a sentence first needs it.")
