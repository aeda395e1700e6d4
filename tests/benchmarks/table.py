"""Loading a table of a million rows, beside NumPy's reader on a clean copy of the same numbers."""

import io
import tempfile
import timeit
from pathlib import Path

import numpy as np

from lessonlib.data import read_table
from lessonlib.i18n import language

ROWS, FEATURES = 1_000_000, 5


def clean_text():
    random = np.random.default_rng(0)
    numbers = np.column_stack([random.normal(50, 20, (ROWS, FEATURES)), random.random(ROWS) < 0.4])
    header = ",".join([*(f"x{column}" for column in range(FEATURES)), "y"])
    text = io.StringIO()
    np.savetxt(text, numbers, ["%.2f"] * FEATURES + ["%d"], ",", header=header, comments="")
    return text.getvalue()


def as_a_spreadsheet_saves_it(text):
    """Windows-1251, semicolons, decimal commas, a title, да/нет, a text column and 1% of gaps."""
    text = text.replace(",", ";").replace(".", ",")
    header, *rows = text.replace(";1\n", ";да\n").replace(";0\n", ";нет\n").splitlines()
    rows[::100] = [row[row.index(";") :] for row in rows[::100]]
    named = (f"образец {number};{row}" for number, row in enumerate(rows))
    return "\r\n".join(["Заголовок", "", f"имя;{header}", *named]).encode("cp1251")


def seconds(run):
    return min(timeit.repeat(run, "gc.enable()", number=1, repeat=2))


def main():
    with tempfile.TemporaryDirectory() as folder, language("ru"):
        clean, saved = Path(folder, "clean.csv"), Path(folder, "saved.csv")
        text = clean_text()
        clean.write_bytes(text.encode())
        saved.write_bytes(as_a_spreadsheet_saves_it(text))
        floor = seconds(lambda: np.loadtxt(clean, delimiter=",", skiprows=1))
        print(f"| {ROWS:,} rows, {FEATURES} features | MB | Seconds | Times `np.loadtxt` |")
        print("|---|---:|---:|---:|")
        for name, path in (("Clean CSV", clean), ("As a Russian spreadsheet saves it", saved)):
            time = seconds(lambda path=path: read_table(path, "y", warn=False))
            print(f"| {name} | {path.stat().st_size / 1e6:.0f} | {time:.2f} | {time / floor:.1f} |")


if __name__ == "__main__":
    main()
