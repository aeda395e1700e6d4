import json
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "notebooks"
STALE = "notebooks/ is stale: run `make notebooks`"


def committed(lang, lesson):
    return json.loads((FOLDER / lang / f"{lesson}.ipynb").read_bytes())
