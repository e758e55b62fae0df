"""How well signers outside the packs' sources are read, with easy_sign in the same run.

SONQOL_VIDEO_MODEL=path/to/easy_sign python -m benchmarks.strangers ../shared/data [PART...]
"""

import argparse
from pathlib import Path

from benchmarks.strangers import parts
from benchmarks.strangers.recordings import Datasets, is_held_out

PARTS = {
    "everyday": parts.measure_everyday,
    "video-off": parts.measure_video_off,
    "slovo": parts.measure_second_slovo_signer,
    "kazakh": parts.measure_kazakh_questions,
    "korean-open": parts.measure_korean_open,
    "foreign": parts.measure_foreign_signs,
    "compounds": parts.measure_compounds,
    "second-use": parts.measure_second_use,
    "small-packs": parts.measure_small_packs,
    "95-signs": parts.measure_95_signs,
    "grammar": parts.measure_grammar,
    "cpu": parts.measure_cpu,
}


def format_mean(outcomes):
    """`outcomes` is `[(gloss, value)]`."""
    if not outcomes:
        return "-"
    total = sum(value for _, value in outcomes)
    return f"{total / len(outcomes):.3f} ({total:.0f}/{len(outcomes)})"


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.strangers", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="by default all")
    parser.add_argument("--development", action="store_true", help="omit the held-out half")
    arguments = parser.parse_args()
    sets = Datasets(arguments.data, development_only=arguments.development)
    print("| Test | All | Held-out half | Target |\n| --- | --- | --- | --- |")
    for name in arguments.parts or PARTS:
        for title, outcomes, target in PARTS[name](sets):
            if isinstance(outcomes, str):
                cells = outcomes, "-"
            else:
                held_out = [outcome for outcome in outcomes if is_held_out(outcome[0])]
                cells = format_mean(outcomes), format_mean(held_out)
            print("|", " | ".join([title, *cells, target]), "|", flush=True)


main()
