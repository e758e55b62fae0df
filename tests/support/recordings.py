"""What the folders of real recordings hold."""

from sonqol.datasets.table import read_table


def clips_in(directory):
    """The rows of its `clips.tsv`, with whole paths."""
    rows = read_table(directory / "clips.tsv", ["file", "gloss"])
    return [row | {"file": str(directory / row["file"])} for _, row in rows]


def clips_of(directory, *words):
    """The first recording of each word."""
    rows = clips_in(directory)
    return [
        directory / next(row["file"] for row in rows if word in row["gloss"].split("/"))
        for word in words
    ]
