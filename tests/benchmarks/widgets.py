"""From slider to picture in a real JupyterLab: each widget against `interact`, side by side.

Method. One notebook holds, for each widget, a cell with the widget and a cell with the same scene
under `ipywidgets.interact`, written the usual way: the callback builds the figure, sets it to the
controls' values, displays it through the inline backend and prints the notes. Both have the same
controls, maths and caches. The baseline keeps the inline backend's defaults (PNG, 100 dots an
inch), so it has less than a third of the widget's pixels to draw, encode and send.

Chromium, at pixel ratio 2, presses an arrow key on the first slider. A script in the page times
from the key press until the new picture has been decoded and the next animation frame begins.
The two take turns in rounds. Each figure is the median of all moves but each round's first.
"""

import inspect
import statistics
import tempfile
from pathlib import Path

from lessonlib import widgets
from lessonlib.widgets.titles import TITLES
from tests.browser import driving
from tests.lessonlib.widgets.loops import train

ROUNDS, MOVES = 2, 7
PAUSE = 100  # ms after each picture, so that one move is over before the next
FRAME = 1000 / 60  # ms

ONE_MOVE = """async (output) => {
  // Our widgets number each frame once it is on their canvases; `interact` replaces an image.
  const picture = () => output.querySelector("[data-frame], img");
  const state = () => picture()?.dataset.frame ?? picture()?.src;
  const before = state();
  const changed = new Promise((resolve, reject) => {
    setTimeout(reject, 20000, new Error("The picture did not change."));
    const observer = new MutationObserver(() => {
      if (!picture() || state() === before) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(output, { subtree: true, childList: true, attributeFilter: ["data-frame"] });
  });
  // Walk one way until the slider ends, so that pictures seldom repeat.
  const slider = output.querySelector("[role=slider]");
  if (slider.ariaValueNow === slider.ariaValueMax) slider.dataset.key = "ArrowLeft";
  if (slider.ariaValueNow === slider.ariaValueMin) slider.dataset.key = "ArrowRight";
  const key = slider.dataset.key ?? "ArrowRight";
  const start = performance.now();
  slider.dispatchEvent(new KeyboardEvent("keydown", { key }));
  await changed;
  await picture().decode?.();
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def under_interact(name, *arguments):
    from IPython.display import display
    from ipywidgets import interact

    from lessonlib.widgets.inputs import make_input

    kind = widgets.scene_class(name)

    def draw(**settings):
        scene = kind(*arguments)
        print(*scene.update(**settings), sep=" · ")
        display(scene.figure)

    interact(draw, **{key: make_input(one).holder for key, one in kind.controls.items()})


def write_notebook(path):
    setup = ["%matplotlib inline\nimport numpy as np\nfrom lessonlib import widgets"]
    sources = ["\n".join(setup + [inspect.getsource(f) for f in (train, under_interact)])]
    for name in TITLES:
        argument = "train" if name == "own_training_loop" else ""
        sources += [f"widgets.{name}({argument})", f"under_interact({name!r}, {argument})"]
    driving.write_notebook(path, sources)


def time_moves(page, output):
    output.locator("[data-frame], img").first.scroll_into_view_if_needed()
    handle, times = output.element_handle(), []
    for move in range(MOVES):
        page.wait_for_timeout(PAUSE + FRAME * move / MOVES)  # at every phase of a frame
        times.append(handle.evaluate(ONE_MOVE))
    return times[1:]


def main():
    print("| Widget | `interact`, ms | Ours, ms | Times faster |\n|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        driving.jupyterlab(Path(folder)) as lab,
        driving.chromium() as browser,
        driving.new_page(browser, pixel_ratio=2) as page,
    ):
        write_notebook(lab.root / "speed.ipynb")
        with driving.Notebook(page, lab, "speed.ipynb") as notebook:
            notebook.run_cell(0)
            for index, name in enumerate(TITLES):
                outputs = [notebook.run_cell(2 * index + cell) for cell in (1, 2)]
                times = [[], []]
                for _round in range(ROUNDS):
                    for output, own_times in zip(outputs, times, strict=True):
                        own_times += time_moves(page, output)
                ours, theirs = map(statistics.median, times)
                print(f"| `{name}` | {theirs:.0f} | {ours:.0f} | {theirs / ours:.1f} |", flush=True)
                notebook.command("notebook:clear-all-cell-outputs")


if __name__ == "__main__":
    main()
