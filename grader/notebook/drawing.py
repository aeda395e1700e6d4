"""Small pieces of output, each as HTML and as plain text.

Styles are inline and the text keeps the theme's colour, so that they read in a dark theme and
survive the sanitiser of an untrusted notebook.
"""

import html
import re

from IPython.display import display

from grader.text import points

# Red, green and blue of the Okabe-Ito colours; a sign and a word always say the same.
GREEN, RED, AMBER, GREY = "0, 158, 115", "213, 94, 0", "230, 159, 0", "128, 128, 128"


def show(markup: str, plain: str) -> None:
    display({"text/html": markup, "text/plain": plain}, raw=True)


def show_markdown(text: str) -> None:
    display({"text/markdown": text, "text/plain": text}, raw=True)


def show_notice(message: str) -> None:
    show(box(AMBER, as_text(message)), message)


def box(colour: str, content: str) -> str:
    style = (
        f"border-left: 4px solid rgb({colour}); background-color: rgba({colour}, 0.1); "
        "padding: 6px 12px; margin: 4px 0; line-height: 1.5"
    )
    return f'<div style="{style}">{content}</div>'


def as_text(text: str) -> str:
    """Text that neither the browser nor MathJax takes for markup."""
    # MathJax looks for a formula's delimiters within one element only.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text)).replace("\n", "<br>")


def as_code(text: str) -> str:
    return f"<code>{as_text(text)}</code>"


def as_formula(latex: str) -> str:
    return rf"\(\displaystyle {html.escape(latex)}\)"


def out_of(earned: float, most: float) -> str:
    return f"{points(earned)} / {points(most)}"
