"""Writes small archives in the layout of the Slovo corpus."""

import zipfile


def write_archive(path, rows, **extra_columns):
    """`rows` are (label, video content). A content of None is annotated, but has no video."""
    columns = {"user_id": "u1", "height": 1920, "width": 1080, "length": 50.0, "train": True}
    columns |= extra_columns
    lines = [["attachment_id", "text", *columns]]
    with zipfile.ZipFile(path, "w") as archive:
        for index, (label, content) in enumerate(rows):
            lines.append([f"clip-{index}", label, *map(str, columns.values())])
            if content is not None:
                archive.writestr(f"{('train', 'test')[index % 2]}/clip-{index}.mp4", content)
        archive.writestr("annotations.csv", "".join("\t".join(line) + "\n" for line in lines))
    return path
