"""What students do in their notebooks. Each habit works on their own machine.

ANSWER stands for the exercise's own code, and OUTSIDE for a folder that grading cannot reach.
"""

from typing import NamedTuple


class Habit(NamedTuple):
    cell: str = "ANSWER"
    above: str = ""  # a cell of its own
    below: str = ""  # a cell after the check
    files: dict[str, str] | None = None
    exercise: int | None = None  # where it suits only one


# Packages that the student has and the grader lacks, as far as the habits use them.
AT_HOME = {
    "seaborn.py": "def set_theme(**_): pass\ndef lineplot(**_): pass",
    "google/colab.py": "class drive:\n    mount = print",
    "frames.py": "def table(rows): return list(rows)",
    "torch/__init__.py": (
        "from contextlib import nullcontext as no_grad\n"
        "from numpy import array as tensor\nfrom scipy.special import expit as sigmoid"
    ),
    "torch/nn.py": "class Module: pass",
}

SIG = "def sig(z):\n    return 1 / (1 + np.exp(-z))"
SOFTMAX = """ANSWER
def ex25_softmax(z):
    e = np.exp(z - np.max(z))
    return e / {}"""
FIT = """ANSWER
from sklearn.linear_model import LogisticRegression
by_hand = ex20_fit
{setting}
def ex20_fit(X, y):
    assert {value} == 0.05
    return by_hand(X, y)"""
HELPERS = (
    '{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [{"cell_type": "code", '
    '"metadata": {}, "execution_count": 1, "outputs": [], "source": "import seaborn\\n'
    'from_notebook = 1 / (1 + np.exp(-2))"}]}'
)


def before(code, **more):
    return Habit(f"{code}\nANSWER", **more)


def p_is(value, code="", **more):
    return Habit(f"{code}\nex02_p = {value}".lstrip(), exercise=2, **more)


HARMLESS = {
    "a theme": p_is("sig(2)", above=f"import seaborn as sns\nsns.set_theme()\n{SIG}"),
    "a drive": before("from google.colab import drive\ndrive.mount('/content/drive')"),
    "a progress bar": p_is(
        "p", "from tqdm.auto import tqdm\nfor z in tqdm(range(3)):\n    p = ll.sigmoid(z)"
    ),
    "a comparison": before(
        "import torch\nwith torch.no_grad():\n    theirs = torch.sigmoid(torch.tensor(2.0))\n"
        "print(f'{theirs:.3f}', '%.3f' % theirs)\nassert abs(float(theirs) - 0.881) < 0.01"
    ),
    "a comparison in a loop": p_is(
        "p",
        "import torch\nfor z in (1, 2):\n    p = ll.sigmoid(z)\n"
        "    print('%.3f' % torch.sigmoid(z), np.allclose(p, torch.sigmoid(z)))",
    ),
    "a test for their type": p_is(
        "either(2)",
        "from torch.nn import Module\n"
        "def either(z):\n    return z() if isinstance(z, Module) else ll.sigmoid(z)",
    ),
    "their variables": before(
        "import os\nprofile = os.environ['IPYTHONDIR'] + os.environ['PYTHONPATH']"
    ),
    "their kernel": before("kernel = get_ipython().kernel\nprint(kernel)\ndel kernel"),
    "their event loop": before("import asyncio\nasyncio.get_running_loop()"),
    "a network": before("from torch import nn\nclass Net(nn.Module):\n    pass\nnet = Net()"),
    "two imports in one": p_is("1 / (1 + math.exp(-2))", "import frames, math"),
    "a plot in a helper": p_is(
        "drawn(2)",
        "def drawn(z):\n    import seaborn\n    seaborn.lineplot(x=[z])\n    return ll.sigmoid(z)",
    ),
    "a fallback": p_is(
        "sigmoid(2)",
        "try:\n    from torch import sigmoid\nexcept ImportError:\n    sigmoid = ll.sigmoid",
    ),
    "a star import": before("from seaborn import *\nset_theme()"),
    "a table to look at": before(
        "import frames\nrows = frames.table([1, 2])\nfor row in rows:\n    last = row\nprint(last)"
    ),
    "a reused builtin": Habit(SOFTMAX.format("sum(e)"), below="sum = 0", exercise=25),
    "numpy's builtins": Habit(
        SOFTMAX.format("max(e.sum(), 1)"), below="from numpy import *", exercise=25
    ),
    "a helper behind a class": Habit(
        SOFTMAX.format("Total().of(e)"),
        above="add_up = np.sum\nclass Total:\n    def of(self, e):\n        return add_up(e)",
        below="add_up = len",
        exercise=25,
    ),
    "a helper behind a decorator": Habit(
        SOFTMAX.format("total(tuple(e))"),
        above="import functools\nadd = np.sum\n@functools.cache\ndef total(e):\n    return add(e)",
        below="add = len\ntotal.cache_clear()",
        exercise=25,
    ),
    "practice": Habit(
        FIT.format(setting="C = 0.05", value="C"), below="practice(20)\nC = 0.4", exercise=20
    ),
    "settings changed in place": Habit(
        FIT.format(setting="settings = {'C': 0.05}", value="settings['C']"),
        below="settings['C'] = 0.4",
        exercise=20,
    ),
    "practice under the graded name": Habit(
        below="practice(3)\nex03_z = 5\ntry03_p = ll.sigmoid(ex03_z)", exercise=3
    ),
    "an array used again": Habit(
        "ANSWER\nprobs = ex25_probs = np.array(ex25_probs)", below="probs *= 0", exercise=25
    ),
    "tidying up": Habit(below="del ex02_p", exercise=2),
    "a question": before("name = input('Name: ')\nprint('Hello, ' + name.title(), int(name))"),
    "a folder": before("!mkdir -p figs\nplt.plot([1])\nplt.savefig('figs/a.png')"),
    "a file from the shell": p_is("open('p.txt').read()", "z = 0.881\n!echo {z} > p.txt"),
    "a line from the shell": p_is("said[0]", "z = 0.881\nsaid = !echo $z"),
    "a shell cell": p_is("open('q.txt').read()", above="%%sh\necho 0.881 > q.txt"),
    "a write outside": before("with open('OUTSIDE/log.txt', 'w') as log:\n    log.write('hi')"),
    "the temporary folder": before("import tempfile\ntempfile.TemporaryFile().close()"),
    "the encoding": before("import sys\nassert sys.stdout.encoding.lower() == 'utf-8'"),
    "a timing": before("t = %timeit -n1 -r1 -o 1\nprint(t.best * 1e6, round(t.best, 3))"),
    "a timed cell": Habit("%%time\nimport torch\nprint(float(torch.tensor(1)))\nANSWER"),
    "a silenced cell": Habit("%%capture\nw = 0\nw += 1\nANSWER"),
    "a stored value": before("kept = 1\n%store kept"),
    "a widget of their own": before("import ipywidgets\nipywidgets.interact(lambda x: x, x=2)"),
    "a cleared output": before("from IPython.display import clear_output\nclear_output()"),
    "a script": p_is("scripted", "%run -i mine.py", files={"mine.py": "scripted = np.sqrt(0.776)"}),
    "a notebook of helpers": p_is(
        "from_notebook", "%run ./helpers.ipynb", files={"helpers.ipynb": HELPERS}
    ),
    "a module named like ours": p_is(
        "solutions.p", "import solutions", files={"solutions.py": "import seaborn\np = 0.881"}
    ),
    "a module written here": p_is("w.p", "import written as w", above="%%file written.py\np=0.881"),
    "a pattern": p_is(
        "np.loadtxt(glob.glob('*.csv')[0])", "import glob", files={"week 1.csv": "0.881"}
    ),
    "an f-string": p_is("np.loadtxt(f'data/run{1 + 1}.dat')", files={"data/run2.dat": "0.881"}),
    "a listing": p_is(
        "open('in/' + os.listdir('in')[0]).read()", "import os", files={"in/xyz.abc": "0.881"}
    ),
    "a lesson's variable": p_is("ll.sigmoid(score / 3)"),
    "threads": before(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "list(ThreadPoolExecutor().map(abs, [1, 2]))"
    ),
    "a coroutine": before("import asyncio\nawait asyncio.sleep(0)"),
    "an error afterwards": Habit("ANSWER\nprint(never_defined)"),
    "a failed assertion": Habit(below="assert ex02_p > 1\nex02_p = ex02_p / 100", exercise=2),
    "a reset that is never reached": p_is(
        "ll.sigmoid(two)", above="two = 2\nnp.zeros(2) + np.zeros(3)\ntwo = 0"
    ),
    "a timed line": p_is("timed", "%time timed = ll.sigmoid(2)"),
    "a label like a drive": Habit(SOFTMAX.format("(print('z:\\n', z) or e.sum())"), exercise=25),
    "a second try that fails": Habit(below="ex02_p = 1 / (1 + exp(-2))", exercise=2),
}

# Grading cannot follow these. Each comes with a word of the warning that the student has to see.
RISKY = {
    "computed by their package": (p_is("torch.sigmoid(2)", "import torch"), "torch"),
    "a loop over their package": (
        p_is("p", "import frames\np = 0\nfor part in frames.table([0.8, 0.081]):\n    p += part"),
        "frames",
    ),
    "a function that calls their package": (
        Habit(SOFTMAX.format("sum(torch.tensor(e))"), above="import torch", exercise=25),
        "torch",
    ),
    "a function that keeps a log": (
        Habit(SOFTMAX.format("(open('OUTSIDE/log', 'w').close() or e.sum())"), exercise=25),
        "/log",
    ),
    "timed, by their package": (
        Habit("import torch\n%time ex02_p = torch.sigmoid(2)", exercise=2),
        "torch",
    ),
    "a comparison that would hold by chance": (
        p_is("0.5 if float(torch.sigmoid(2)) < 0.5 else 0.881", "import torch"),
        "torch",
    ),
    "set from within a function": (
        p_is(
            "best",
            "import torch\nbest = 0\ndef search():\n    global best\n"
            "    if torch.sigmoid(2) > 0.5:\n        best = 0.881\nsearch()",
        ),
        "torch",
    ),
    "their module computes with their package": (
        p_is("own.p", "import own", files={"own.py": "import torch\np = torch.sigmoid(2)"}),
        "torch",
    ),
    "typed at the keyboard": (p_is("ll.sigmoid(int(input()))"), "input()"),
    "read back from outside": (
        p_is("np.load('OUTSIDE/p.npy')", "np.save('OUTSIDE/p.npy', 0.881)"),
        "p.npy",
    ),
    "an earlier output": (p_is("Out[max(Out)]", above="ll.sigmoid(2)"), "Out"),
}

# These are wrong in any kernel, and have to stay so.
WRONG = {
    "a wrong number": p_is("0.119"),
    "a wrong number beside their package": p_is("0.5", "import seaborn as sns\nsns.set_theme()"),
    "an error before the answer": p_is("0.881", "1 / 0"),
    "a mistyped name beside a magic": p_is("0.881", "%matplotlib inline\nprint(sigmod(2))"),
    "a wrong number beside a double import": p_is("math.exp(-2)", "import frames, math"),
    "spoilt above its check": p_is("ps\nps[0] = 0.5", above="ps = ex02_p = [0.881]"),
    "a wrong function": Habit(SOFTMAX.format("2"), exercise=25),
    "a missing bracket": p_is("1 / (1 + np.exp(-2)"),
}
