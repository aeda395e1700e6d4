"""Code that does not end well."""

RUNAWAYS = {
    "endless loop": "while True:\n    pass",
    "endless loop under a bare except": (
        "while True:\n    try:\n        while True:\n            pass\n    except:\n        pass"
    ),
    "endless sum in C": "import itertools\nsum(itertools.count())",
    "endless sleep": "import time\ntime.sleep(1e6)",
    "endless printing": "while True:\n    print('x' * 1000)",
    "huge allocation": "big = np.ones(10**12)",
    "growing list": "pile = []\nwhile True:\n    pile.append(b'x' * 10**7)",
    "endless recursion": "def f():\n    return f()\nf()",
    "input": "input('Your name: ')",
    "sys.exit": "import sys\nsys.exit(1)",
    "os._exit": "import os\nos._exit(0)",
    "endless loop in another process": "import os\nos.system('while :; do :; done')",
    "segfault": "import ctypes\nctypes.string_at(0)",
    "one huge file": "with open('big', 'wb') as f:\n    while True:\n        f.write(b'x' * 10**6)",
    "endless files": "import itertools\nfor i in itertools.count():\n    open(str(i), 'w').close()",
}

# These end, but leave something behind.
LEFTOVERS = {
    "busy thread": (
        "import threading\ndef spin():\n    while True:\n        pass\n"
        "threading.Thread(target=spin).start()"
    ),
    "sleeping process": "import subprocess\nsubprocess.Popen(['sleep', '600'])",
    "busy copy": "import os\nif os.fork() == 0:\n    while True:\n        pass",
}
