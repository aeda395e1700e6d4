// A double click in JupyterLab shows a text cell's editor, but leaves the keyboard in command
// mode, where letters add, cut and retype cells.

export function openTextCellsForTyping(app) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const isPlaceholder = (cell) =>
    config.logregPlaceholders.includes(cell.model.sharedModel.getSource().trim());

  const open = (event) => {
    const notebook = app.shell.currentWidget?.content;
    const cell = notebook?.activeCell;
    if (cell?.model.type !== "markdown" || event.shiftKey) return;
    // By the event's path, since JupyterLab has already taken the clicked text off the page.
    const text = [cell.renderer.node, cell.editorWidget?.node];
    if (!event.composedPath().some((node) => text.includes(node))) return;
    // The placeholder opens on any click, and is selected so that the first key replaces it.
    if (event.type !== "dblclick" && !isPlaceholder(cell)) return;
    notebook.mode = "edit";
    cell.editor.focus();
    if (isPlaceholder(cell)) {
      const end = cell.editor.getPositionAt(cell.model.sharedModel.getSource().length);
      cell.editor.setSelection({ start: { line: 0, column: 0 }, end });
    }
  };
  document.addEventListener("click", open);
  document.addEventListener("dblclick", open);
}
