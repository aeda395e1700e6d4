"""The `logreg` command. A command's libraries are loaded only once it has been chosen."""

import errno
import os
import sys
import sysconfig
from importlib import import_module

from grader.cli.arguments import parse
from grader.cli.terminal import complain
from grader.errors import UserError
from lessonlib.i18n import _


def main(argv: list[str] | None = None) -> int:
    options = parse(sys.argv[1:] if argv is None else argv)
    # As if the environment were activated: nbgrader calls `alembic`, and a student `logreg`.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        import_module(f"grader.cli.{options.command}").run(options)
    except UserError as error:
        complain(str(error))
    except KeyboardInterrupt:
        complain(_("Interrupted. Nothing is lost: run the same command again to finish."))
        return 130
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            complain(_("Nothing is lost: free some space, and run the same command again."))
    else:
        return 0
    return 1
