import sys
from pathlib import Path

match sys.argv[1:]:
    case ["once", *libraries]:
        from grader.running.inside.process import run_once

        run_once(libraries)
    case [mode, folder]:
        from grader.running.inside.nursery import serve

        serve(Path(folder), confined=mode != "trusted")
