// Formgrader saves a field only when it loses focus. Its number fields drop a decimal comma, so
// that 1,5 is 15, and it cuts a mark down to the maximum. This changes its Backbone classes.

function saveAsTyped(messages) {
  const RETRY = 1000; // ms
  const unsent = new Set();
  let sending = false;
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
    sending = true;
    for (const model of unsent) {
      unsent.delete(model);
      try {
        const { needs_manual_grade } = await Backbone.sync("update", model, {});
        model.set({ needs_manual_grade });
        failed = false;
        if (!unsent.has(model)) model.trigger("sync");
      } catch {
        failed = true;
        unsent.add(model);
      }
      showProblem();
      if (failed) await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
    sending = false;
  }
  Grade.prototype.save = Comment.prototype.save = function (changes) {
    this.set(changes);
    unsent.add(this);
    if (!sending) send();
  };
  window.addEventListener("beforeunload", (event) => {
    if (sending || refused().length) event.preventDefault();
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

  // A field is closed until its stored value has arrived, which would replace what was typed.
  $(".score, .extra-credit").attr({ type: "text", inputmode: "decimal" });
  $("input.score, input.extra-credit, textarea.comment").prop("readOnly", true);
}
