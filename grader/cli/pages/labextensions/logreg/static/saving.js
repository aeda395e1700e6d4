// JupyterLab's autosave setting is not enough. A user's own settings override it, it waits ten
// times as long as the last save took, and File → Shut Down does not wait for it.

const PAUSE = 400; // ms without an edit, after which a document is saved
const LONGEST_WAIT = 3000; // ms, if the edits do not pause
const LEAVING = ["filemenu:shutdown", "filemenu:logout"];

export function keepSaved(app) {
  const savers = new WeakMap();
  const saversOfOpenDocuments = () =>
    [...app.shell.widgets("main")]
      .map((widget) => widget.context)
      .filter((context) => context?.model?.contentChanged)
      .map((context) => {
        if (!savers.has(context)) savers.set(context, saveAfterEdits(context));
        return savers.get(context);
      });
  const saveAll = () => Promise.all(saversOfOpenDocuments().map((save) => save()));

  // A document has to become the current one before it can be edited.
  app.shell.currentChanged.connect(saversOfOpenDocuments);
  app.restored.then(saversOfOpenDocuments);
  window.addEventListener("blur", saveAll);
  window.addEventListener("beforeunload", saveAll);

  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, args) =>
    LEAVING.includes(id) ? saveAll().then(() => execute(id, args)) : execute(id, args);
}

// Returns a function that saves the document at once, if it has changed.
function saveAfterEdits(context) {
  // JupyterLab would take one of two overlapping saves, such as ours and Ctrl+S, for a change by
  // another program, and offer to revert the file. So saves take turns.
  const save = context.save.bind(context);
  let turn = Promise.resolve();
  const inTurn = (action) => {
    const done = turn.then(action);
    turn = done.catch(() => {}); // JupyterLab has shown the error, and the next edit tries again
    return done;
  };
  context.save = () => inTurn(save);

  let timer = null;
  let deadline = null;
  const saveNow = () => {
    clearTimeout(timer);
    deadline = null;
    inTurn(() => !context.isDisposed && context.canSave && context.model.dirty && save());
    return turn;
  };
  context.model.contentChanged.connect(() => {
    deadline ??= performance.now() + LONGEST_WAIT;
    clearTimeout(timer);
    timer = setTimeout(saveNow, Math.min(PAUSE, deadline - performance.now()));
  });
  return saveNow;
}
