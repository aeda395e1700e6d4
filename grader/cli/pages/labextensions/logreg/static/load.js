// JupyterLab looks for an extension in this form. Ours imports nothing, so it needs no bundler.
(window._JUPYTERLAB ??= {}).logreg = {
  init() {},
  async get(path) {
    const module = await import(path);
    return () => ({ __esModule: true, default: module.default });
  },
};
