"""A real Jupyter kernel on a student's machine: the oracle for what grading has to find."""

import json
import os
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel

from tests.classroom.habits import AT_HOME
from tests.classroom.notebooks import write_files


@contextmanager
def kernel_in(folder, home):
    """Gives a function that runs a cell and returns what it shows. Any question is answered "2"."""
    write_files({name: code.encode() for name, code in AT_HOME.items()}, home)
    variables = {"PYTHONPATH": str(home), "IPYTHONDIR": f"{home}/ipython", "OMP_NUM_THREADS": "1"}
    manager, client = start_new_kernel(cwd=folder, env=os.environ | variables, startup_timeout=120)

    def run(source):
        messages = []
        client.execute_interactive(
            source,
            timeout=120,
            stop_on_error=False,
            output_hook=messages.append,
            stdin_hook=lambda _request: client.input("2"),
        )
        shown = (message["content"].get("data", {}).get("text/plain") for message in messages)
        return "\n".join(filter(None, shown))

    try:
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run_all(notebook, home):
    """Restart and Run All, going on after errors. Returns what each cell shows, by its id."""
    cells = json.loads(notebook.read_bytes())["cells"]
    with kernel_in(notebook.parent, home) as run:
        return {cell["id"]: run(cell["source"]) for cell in cells if cell["cell_type"] == "code"}
