"""`make bench`, or `make bench ONLY="grading fit"`. Run it on a quiet machine."""

import subprocess
import sys
from pathlib import Path

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"Choose from: {' '.join(NAMES)}")
    print(f"\n## {name}\n", flush=True)
    code = f"from tests.benchmarks.{name} import main; main()"
    subprocess.run([sys.executable, "-c", code], check=True)
