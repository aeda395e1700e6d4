// The browser's half of picture.py. It shows what matplotlib drew, and draws nothing itself.

function make(tag, properties, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function reportPointer(image, model) {
  let start = null;
  let press = null;
  const place = (event) => {
    const box = image.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
  };
  const report = (event) => {
    model.set("pointer", { press, start, now: place(event) });
    model.save_changes();
  };
  image.classList.add("logreg-draggable");
  image.onpointerdown = (event) => {
    if (event.button !== 0) return;
    image.setPointerCapture(event.pointerId);
    [start, press] = [place(event), event.timeStamp];
    report(event);
  };
  image.onpointermove = (event) => image.hasPointerCapture(event.pointerId) && report(event);
}

// ipywidgets leaves slider handles and the player's buttons without a name for screen readers.
function nameControls(card, playLabels) {
  for (const slider of card.querySelectorAll(".widget-slider")) {
    const label = slider.querySelector(".widget-label").textContent;
    slider.querySelector("[role=slider]")?.setAttribute("aria-label", label);
  }
  playLabels.forEach((label, index) => {
    const button = card.querySelectorAll(".widget-play button")[index];
    if (button) button.title = button.ariaLabel = label;
  });
}

function render({ model, el }) {
  const setup = model.get("setup");
  el.classList.add("logreg-picture");
  const tiles = make("div", { className: "logreg-tiles" }, el);
  tiles.style.maxWidth = `${setup.columns * setup.tile_width}px`;
  tiles.style.setProperty("--tile-width", `${setup.tile_width}px`);
  const images = setup.alts.map((alt) =>
    make("img", { alt, draggable: false, decoding: "sync" }, tiles),
  );
  const problem = make("p", { className: "logreg-problem", role: "alert" }, el);
  const notes = make("ul", { className: "logreg-notes", ariaLive: "polite" }, el);

  const show = () => {
    const frame = model.get("frame");
    frame.tiles.forEach((tile, index) => (images[index].src = tile));
    problem.textContent = frame.problem;
    notes.replaceChildren();
    frame.notes.forEach((textContent) => make("li", { textContent }, notes));
  };
  show();
  model.on("change:frame", show);
  if (setup.draggable) reportPointer(images[0], model);

  // Fires once the picture is on the page, which is after the controls above it.
  const placed = new ResizeObserver(() => {
    const card = el.closest(".logreg-card");
    if (card) nameControls(card, setup.play_labels);
  });
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
