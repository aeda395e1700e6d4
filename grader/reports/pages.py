"""Filling in the templates. All text is escaped, and a page loads nothing from elsewhere."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from lessonlib.i18n import _, current_language, ngettext


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def readable(text: str) -> str:
    """The text without half characters, which JSON can carry and no file can."""
    return text.encode(errors="replace").decode()


def render(template: str, **variables: object) -> str:
    return readable(_JINJA.get_template(template).render(variables, lang=current_language()))


_JINJA = Environment(
    loader=PackageLoader("grader.reports"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_JINJA.globals |= {"_": _, "ngettext": ngettext}
_JINJA.filters |= {"points": points, "percent": "{:.0%}".format}
