import json
import sys
from pathlib import Path

from grader.running.inside.proof import Unproved
from grader.running.limits import Limits
lazy from grader.running.inside.confinement import Confinement
lazy from grader.running.inside.nursery import serve
lazy from grader.running.inside.process import run_once

match sys.argv[1:]:
    case ["once", *libraries]:
        run_once(libraries)
    case ["prove", scratch, *private]:
        try:
            Confinement().enter(scratch, Limits(), map(Path, private))
        except Unproved as flaw:
            print(json.dumps(flaw.args))
    case [mode, folder]:
        serve(Path(folder), confined=mode != "trusted")
