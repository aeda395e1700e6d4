"""Filling in the templates. All text is escaped, and a page loads nothing from elsewhere."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.text import points, readable
from lessonlib.i18n import _, current_language, ngettext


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
