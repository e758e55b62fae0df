import pytest

from tests.support.docs import runs
from tests.support.tracks import framed, save_corpus, signed

EXEMPT = {
    ("recognition.md", "benchmarks.strangers"): "needs the real video model, and an hour",
    ("recognition.md", "train encoder"): "trains for half an hour, and writes to the source",
}


@pytest.mark.slow
@runs("recognition.md", "sonqol evaluate")
def test_each_way_to_measure(reader):
    words, takes = ("어제", "여동생", "만나다"), (("A", "train"), ("B", "test"))
    rows = [(word, *take, framed(signed(word))) for word in words for take in takes]
    save_corpus(reader.directory / "clips", rows)
    reader.film("sentence.mp4")
    (reader.directory / "sentences.tsv").write_text(
        f"file\tgloss\nsentence.mp4\t{' '.join(words)}\n", "utf-8"
    )
    printed = reader.run(replace={"evaluate clips": "evaluate clips --fps 10 --aspect 1"})
    assert printed.count("top-1") == 3
    assert "word error rate" in printed
    assert (reader.directory / "confusions.svg").exists()


@pytest.mark.slow
@runs("recognition.md", "import Translator")
def test_the_library(reader):
    reader.film("video.mp4")
    sentence, *signs = reader.run().splitlines()
    assert (sentence, len(signs)) == ("어제 여동생을 만났어요.", 3)
