// Formgrader saves a field only when it loses focus. Its number fields drop a decimal comma, so
// that 1,5 is 15, and it cuts a mark down to the maximum. This changes its Backbone classes.

function saveAsTyped(messages) {
  const RETRY = 1000; // ms
  const unsent = new Set();
  let sending = null;
  let failed = false;

  const banner = $('<div class="alert alert-danger navbar-fixed-bottom" role="alert">');
  banner.hide().appendTo("body");
  const refused = () => $("[aria-invalid=true]");
  function showProblem() {
    const problem = failed ? messages.unsaved : refused().attr("title");
    banner.text(problem ?? "").toggle(Boolean(problem));
  }

  // One request at a time, so that an older value cannot overtake a newer one.
  async function send() {
    for (const model of unsent) {
      unsent.delete(model);
      sending = model;
      try {
        const { needs_manual_grade } = await Backbone.sync("update", model, {});
        model.set({ needs_manual_grade });
        [sending, failed] = [null, false];
        showProblem();
        sayIfSaved(model);
      } catch {
        failed = true;
        unsent.add(model);
        showProblem();
        await new Promise((resolve) => setTimeout(resolve, RETRY));
      }
    }
  }
  // Formgrader then shows its tick, and goes to the next submission if it was asked to.
  function sayIfSaved(model) {
    if (sending !== model && !unsent.has(model)) model.trigger("sync");
  }
  Grade.prototype.save = Comment.prototype.save = function (changes) {
    if (!_.isMatch(this.attributes, changes) || this.get("needs_manual_grade")) unsent.add(this);
    this.set(changes);
    if (!sending) send();
    sayIfSaved(this);
  };
  window.addEventListener("beforeunload", (event) => {
    if (sending || unsent.size || refused().length) event.preventDefault();
  });

  // A number, null for an empty field, or undefined for text that is no mark.
  function read(field, most) {
    const text = field.val().trim().replace(",", ".");
    if (text === "") return null;
    return /^(\d{1,6}\.?\d*|\.\d+)$/.test(text) && Number(text) <= most ? Number(text) : undefined;
  }
  function refuse(field, problem) {
    field.attr({ "aria-invalid": Boolean(problem), title: problem });
    field.css("background-color", problem ? "#ff8888" : "");
    showProblem();
  }
  const fieldsOf = (ui) => [
    [ui.$score, "manual_score", ui.model.get("max_score"), messages.mark],
    [ui.$extra_credit, "extra_credit", Infinity, messages.extra],
  ];

  // "15" is typed by way of "1", so text that is no mark brings back the mark from before.
  GradeUI.prototype.save = function () {
    const changes = {};
    for (const [field, name, most, problem] of fieldsOf(this)) {
      const mark = read(field, most);
      refuse(field, mark === undefined ? problem.replace("{most}", most) : null);
      changes[name] = mark === undefined ? field.data("before") : mark;
    }
    this.model.save(changes);
  };
  GradeUI.prototype.render = function () {
    for (const [field, name] of fieldsOf(this)) {
      const isBeingTyped = field.is(document.activeElement) || field.is(refused());
      if (field.prop("readOnly") || !isBeingTyped) {
        field.val(this.model.get(name)).data("before", this.model.get(name)).prop("readOnly", false);
      }
    }
    const needsMark = this.model.get("needs_manual_grade");
    this.$score.toggleClass("needs_manual_grade", needsMark);
    this.$mark_graded.toggle(needsMark && this.model.get("manual_score") !== null);
  };
  const give = (ui, mark) => ui.$score.val(mark).data("before", mark).select().trigger("change");
  GradeUI.prototype.assignFullCredit = function () {
    give(this, this.model.get("max_score"));
  };
  GradeUI.prototype.assignNoCredit = function () {
    this.$extra_credit.val(0);
    give(this, 0);
  };
  GradeUI.prototype.events["input input"] = "save";
  GradeUI.prototype.events["focusout input"] = "render";

  CommentUI.prototype.render = function () {
    if (this.$comment.prop("readOnly")) {
      this.$comment.val(this.model.get("manual_comment")).prop("readOnly", false);
    }
  };
  CommentUI.prototype.events["input .comment"] = "save";

  // Once the formulas are drawn, formgrader selects the field's text, which the next key would wipe.
  $(".tabbable").on("select", (event) => {
    const isInUse = event.target === document.activeElement;
    if (event.isTrigger && isInUse && window.MathJax?.loaded === false) event.preventDefault();
  });

  // A field is closed until its stored value has arrived, which would replace what was typed.
  $(".score, .extra-credit").attr({ type: "text", inputmode: "decimal" });
  $("input.score, input.extra-credit, textarea.comment").prop("readOnly", true);
}
