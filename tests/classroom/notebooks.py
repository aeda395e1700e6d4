"""A sample student's nine notebooks, to be answered, edited and handed in."""

import json
from pathlib import Path

from grader.building import LESSONS, build
from grader.edition import Edition
from grader.exercises import EXERCISES
from grader.lms.files import HandedFile

KEY = json.loads((Path(__file__).parents[1] / "answers.json").read_text("utf-8"))["answers"]


def worth(*numbers):
    return sum(EXERCISES[number].points for number in numbers)


def exercises_of(lesson):
    return {number for number, exercise in EXERCISES.items() if exercise.notebook == lesson}


FULL = worth(*EXERCISES)  # 100, which tests/grader/exercises checks against the syllabus
SIGMOID = exercises_of("01_sigmoid")


def code_cell(source):
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": source,
    }


class Notebooks(dict):
    """{file name: notebook}. A value may also be the bytes of any other file."""

    def __init__(self, form="solved", **edition):
        built = {f"{name}.ipynb": build(name, Edition(**edition), form) for name in LESSONS}
        super().__init__(json.loads(json.dumps(built)))

    def notebooks(self):
        return [notebook for notebook in self.values() if isinstance(notebook, dict)]

    def cells(self):
        return [cell for notebook in self.notebooks() for cell in notebook["cells"]]

    def find(self, cell_id):
        """The cells of the notebook that holds this cell, and its place among them."""
        for notebook in self.notebooks():
            for place, cell in enumerate(notebook["cells"]):
                if cell.get("id") == cell_id:
                    return notebook["cells"], place
        raise KeyError(cell_id)

    def cell(self, cell_id):
        cells, place = self.find(cell_id)
        return cells[place]

    def answer(self, number, code):
        self.cell(f"ex{number:02}")["source"] = code
        return self

    def append(self, number, code):
        return self.answer(number, f"{self.cell(f'ex{number:02}')['source']}\n{code}")

    def add_cell(self, code, *, before):
        cells, place = self.find(before)
        cells.insert(place, code_cell(code) | {"id": f"added-{len(cells)}"})
        return self

    def only(self, *lessons):
        """Leave out the other notebooks, where a test has no use for them."""
        for name in [name for name in self if int(name[:2]) not in lessons]:
            del self[name]
        return self

    def files(self):
        return {
            name: content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()
            for name, content in self.items()
        }

    def write(self, folder):
        return write_files(self.files(), folder)


def write_files(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def handed(files):
    return [HandedFile(name, len(data), lambda data=data: data) for name, data in files.items()]


def total(result):
    return round(sum(worth(n) * exercise.share for n, exercise in result.exercises.items()), 6)


def solved_in(result):
    return {number for number, exercise in result.exercises.items() if exercise.share == 1}


def notes(result):
    return "\n".join(map(str, result.notes))
