"""The authored files: they are jupytext Markdown, and their two languages agree."""

import re
from collections import Counter

import jupytext
import pytest

from grader.building import LESSONS, sources
from grader.building.sources import exercise_file, read, render
from grader.edition import Edition
from grader.exercises import EXERCISES
from lessonlib.i18n import language

FILES = [*LESSONS, *map(exercise_file, EXERCISES)]
FORMULA = r"\$[^$]+\$"
CYRILLIC = "[а-яё]"


def rendered(name, lang):
    with language(lang):
        if name in LESSONS:
            return render(name, lang, {"edition": Edition(lang, "sample")})
        return render(name, lang, EXERCISES[int(name[-2:])].task().parameters)


def facts(text):
    """What a translation must keep: formulas, code, link targets and numbers."""
    text = re.sub(r'="\w+"`', "=`", text)  # a sample label in code may be translated
    prose = re.sub(FORMULA, " ", text)
    kept = re.findall(FORMULA, text) + re.findall(r"`[^`]+`|\]\([^)]+\)", prose)
    prose = re.sub(r"`[^`]+`|\]\([^)]+\)", " ", prose)
    return Counter(kept + re.findall(r"(?<![\w.])\d+(?:[.,]\d+)*", prose))


def english_phrases(text):
    """Four Latin words in a row, outside formulas and code."""
    prose = re.sub(rf"\$\$.*?\$\$|{FORMULA}|`[^`]+`", "|", text, flags=re.DOTALL)
    return re.findall(r"(?:\b[A-Za-z]+,? ){3}[a-z]{2,}", prose)


@pytest.mark.parametrize("name", FILES)
def test_we_read_what_jupytext_reads(name):
    theirs = [
        (cell.cell_type, cell.source, *map(cell.metadata.get, ["lang", "part", "exercise"]))
        for cell in jupytext.read(sources.FOLDER / f"{name}.md").cells
    ]
    ours = [(b.kind, b.text, b.lang, b.part, b.exercise and str(b.exercise)) for b in read(name)]
    assert ours == theirs


@pytest.mark.parametrize("text", ["Loose prose.\n", "<!-- #region -->\nNever closed.\n"])
def test_text_outside_a_cell_is_refused(text, tmp_path, monkeypatch):
    (tmp_path / "draft.md").write_text(text, encoding="utf-8")
    monkeypatch.setattr(sources, "FOLDER", tmp_path)
    with pytest.raises(ValueError, match=r"draft\.md has text outside"):
        read("draft")


@pytest.mark.parametrize("name", FILES)
def test_prose_comes_in_pairs_and_code_stands_once(name):
    blocks = read(name)
    assert re.fullmatch("(enru|-)+", "".join(block.lang or "-" for block in blocks))
    assert [block.text for block in blocks if block.kind == "code" and block.lang] == []


@pytest.mark.parametrize("name", FILES)
def test_no_formula_or_number_has_drifted(name):
    for english, russian in zip(rendered(name, "en"), rendered(name, "ru"), strict=True):
        assert english.part == russian.part
        if english.lang:
            assert facts(english.text) == facts(russian.text), english.text


def test_a_drift_would_be_seen():
    assert facts("It is $p(1 - p)$ at 0.5.") == facts("При 0.5 это $p(1 - p)$.")
    assert facts("It is $p(1 - p)$.") != facts("Это $p(1 + p)$.")
    assert facts("It costs 0.105.") != facts("Это стоит 0,105.")


@pytest.mark.parametrize("name", FILES)
def test_nothing_is_untranslated(name):
    assert [b.text for b in rendered(name, "en") if re.search(CYRILLIC, b.text)] == []
    for block in rendered(name, "ru"):
        if block.kind == "markdown":
            assert english_phrases(block.text) == []
            assert not block.lang or re.search(CYRILLIC, block.text), block.text
        else:
            code = re.sub(r'\{[^{}]*\}|loc="[^"]*"', "|", block.text)
            said = re.findall(r'#.*|""".*?"""|"[^"\n]*"', code)
            phrases = [text for text in said if re.search("[A-Za-z]{3,} [a-z]{2,}", text)]
            assert [text for text in phrases if not re.search(CYRILLIC, text)] == []


def test_numbers_are_written_as_on_paper():
    shown = sources._fill("<< a >>, << b >>, << c >>", {"a": 5.0, "b": -0.7, "c": [(1.0, 0.25)]})
    assert shown == "5, -0.7, [(1, 0.25)]"
