"""The instructor's side: an ordinary nbgrader course, with our way of running submissions."""

import sys

# nbgrader loads jsonschema, which spends over a second on this optional grammar of IRIs, if it
# can import it. No notebook is checked against that grammar.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
