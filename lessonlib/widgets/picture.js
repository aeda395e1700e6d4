// The browser's half of picture.py. It shows what matplotlib drew, and draws nothing itself.

function make(tag, properties, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function reportPointer(canvas, model) {
  let start = null;
  let press = null;
  const place = (event) => {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  const report = (event) => {
    model.set("pointer", { press, start, now: place(event) });
    model.save_changes();
  };
  canvas.classList.add("logreg-draggable");
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    [start, press] = [place(event), event.timeStamp];
    report(event);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && report(event);
}

// In JupyterLab's command mode, a letter cuts or retypes the cell and an arrow leaves it. Only
// Shift+Enter, to go on, and Ctrl+S, to save, are let out of the card.
function keepKeysIn(card) {
  card.addEventListener("keydown", (event) => {
    const goesOn = event.shiftKey && event.key === "Enter";
    const saves = (event.ctrlKey || event.metaKey) && event.code === "KeyS";
    if (!goesOn && !saves) event.stopPropagation();
  });
  // A click on a slider's track, a label or the picture would give the keyboard to the cell.
  card.tabIndex = -1;
  card.addEventListener("pointerdown", ({ target }) => {
    const handle = target.closest(".noUi-target")?.querySelector("[role=slider]");
    (handle ?? card).focus({ preventScroll: true });
  });
}

// ipywidgets gives a screen reader no name for a slider or for the player's buttons, and in place
// of a slider's value either its index or a single decimal.
function describeControls(card, playLabels) {
  for (const slider of card.querySelectorAll(".widget-slider")) {
    const handle = slider.querySelector("[role=slider]");
    const readout = slider.querySelector(".widget-readout");
    handle.ariaLabel = slider.querySelector(".widget-label").textContent;
    const sayValue = () => {
      if (handle.ariaValueText !== readout.textContent) handle.ariaValueText = readout.textContent;
    };
    const changes = { subtree: true, childList: true, attributeFilter: ["aria-valuetext"] };
    new MutationObserver(sayValue).observe(slider, changes);
    sayValue();
  }
  playLabels.forEach((label, index) => {
    const button = card.querySelectorAll(".widget-play button")[index];
    if (button) button.title = button.ariaLabel = label;
  });
}

function decode(jpegs) {
  return Promise.all(jpegs.map((jpeg) => createImageBitmap(new Blob([jpeg]))));
}

function paste(bitmaps, canvases, corner) {
  bitmaps.forEach((bitmap, index) => {
    canvases[index].getContext("2d", { alpha: false }).drawImage(bitmap, ...corner);
    bitmap.close();
  });
}

async function render({ model, el }) {
  const setup = model.get("setup");
  const [width, height] = setup.tile_size;
  el.classList.add("logreg-picture");
  const tiles = make("div", { className: "logreg-tiles" }, el);
  tiles.style.setProperty("--columns", setup.columns);
  tiles.style.setProperty("--tile-width", `${width / setup.pixel_ratio}px`);
  const canvases = setup.alts.map((ariaLabel) =>
    make("canvas", { width, height, role: "img", ariaLabel }, tiles),
  );
  const problem = make("p", { className: "logreg-problem", role: "alert" }, el);
  const notes = make("ul", { className: "logreg-notes", ariaLive: "polite" }, el);
  paste(await decode(setup.tiles), canvases, [0, 0]);

  let arrived = 0;
  const show = async () => {
    const frame = model.get("frame");
    const number = ++arrived;
    const windows = await decode(frame.windows);
    if (number < tiles.dataset.frame) return; // a later frame was decoded sooner
    paste(windows, canvases, setup.window_corner);
    tiles.dataset.frame = number;
    problem.textContent = frame.problem;
    notes.replaceChildren();
    frame.notes.forEach((textContent) => make("li", { textContent }, notes));
  };
  model.on("change:frame", show);
  await show();
  if (setup.draggable) reportPointer(canvases[0], model);

  // The picture is put in its card only after this function has returned.
  const waiting = setInterval(() => {
    const card = el.closest(".logreg-card");
    if (!card) return;
    clearInterval(waiting);
    keepKeysIn(card);
    describeControls(card, setup.play_labels);
  }, 20);
  return () => clearInterval(waiting);
}

export default { render };
