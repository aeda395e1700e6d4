"""`python -m grader.building notebooks` regenerates the committed notebooks."""

import argparse
from pathlib import Path

from grader.building.showcase import write_showcase

parser = argparse.ArgumentParser(prog="python -m grader.building", description=__doc__)
parser.add_argument("folder", type=Path, help="gets en/ and ru/; notebooks there are replaced")
write_showcase(parser.parse_args().folder)
