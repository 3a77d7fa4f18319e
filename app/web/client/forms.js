// Forms, with each error beside the field that caused it.

/** @param {string} label @param {HTMLElement} control @param {string} help */
function labelled(label, control, help = "") {
  const words = h("label", {}, h("span", {}, label), control);
  return h("div", { class: "field" }, words, help && hint(help));
}

/** @param {string} name @param {string} label @param {Record<string, unknown>} attributes */
function field(name, label, attributes = {}, help = "") {
  const plain = { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return labelled(label, h("input", { ...plain, ...attributes }), help);
}

/** @param {string} name @param {string} label @param {string} placeholder */
function numberField(name, label, placeholder, help = "") {
  return field(name, label, { inputmode: "decimal", placeholder }, help);
}

/** @param {string} name @param {string} label @param {string} placeholder @param {string} help */
function linesField(name, label, placeholder, help) {
  return labelled(label, h("textarea", { name, placeholder, rows: 2, spellcheck: "false" }), help);
}

/** @param {string} name @param {string} label @param {[value: string, text: string][]} choices */
function choiceField(name, label, choices) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  return labelled(label, h("select", { name }, ...options));
}

/** @param {string} name @param {string} label */
function checkField(name, label, checked = false) {
  const box = h("input", { type: "checkbox", name, value: "yes", checked });
  return h("label", { class: "check" }, box, label);
}

/** @param {Child[]} fields */
function fieldGrid(...fields) {
  return h("div", { class: "fields" }, ...fields);
}

/** @param {string} summary @param {Child[]} children */
function collapsible(summary, ...children) {
  return h("details", {}, h("summary", {}, summary), h("div", { class: "stack" }, ...children));
}

/** @param {string} label */
function submitButton(label) {
  return h("button", { class: "primary" }, label);
}

/** @param {HTMLFormElement} form @returns {NodeListOf<HTMLInputElement>} */
function controlsOf(form) {
  return form.querySelectorAll("[name]");
}

/** Every field, empty ones too. @param {HTMLFormElement} form */
function valuesOf(form) {
  const pairs = [...controlsOf(form)].map(({ name, type, checked, value }) => [
    name,
    type === "checkbox" && !checked ? "" : value.trim(),
  ]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(pairs));
}

/** @param {HTMLFormElement} form @param {Row} values */
function setValues(form, values) {
  for (const control of controlsOf(form)) {
    const value = values[control.name];
    if (value === undefined || value === null) continue;
    if (control.type === "checkbox") control.checked = value === "yes" || value === "true";
    else control.value = value;
    // A value that a file gave need not be among the choices.
    if (control instanceof HTMLSelectElement && control.value !== value)
      control.add(new Option(value, value, true, true));
  }
  return form;
}

/** Shows an error beside its field, or else below the form. @param {HTMLFormElement} form @param {unknown} error */
function showFormError(form, error) {
  if (!(error instanceof FieldError)) return form.append(errorMessage(error));
  const control = [...controlsOf(form)].find((one) => one.name === error.field);
  if (!control) return form.append(errorMessage(error));
  const message = Object.assign(errorMessage(error.reason), { id: `problem-${error.field}` });
  control.closest("details")?.setAttribute("open", "");
  control.closest("label")?.after(message);
  control.setAttribute("aria-describedby", message.id);
  control.ariaInvalid = "true";
  control.focus();
}

/** @param {(values: Record<string, string>) => Promise<unknown>} submit @param {Child[]} children */
function form(submit, ...children) {
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (made.ariaBusy) return;
    made.querySelectorAll(".message.error").forEach((message) => message.remove());
    controlsOf(made).forEach((control) => (control.ariaInvalid = null));
    made.ariaBusy = "true";
    await submit(valuesOf(made)).catch((error) => showFormError(made, error));
    made.ariaBusy = null;
  };
  const made = h("form", { class: "stack", onsubmit }, ...children);
  return made;
}

/**
 * A form that uploads one file.
 * @param {string} label Of its button.
 * @param {(send: (path: string, fields: Fields) => Promise<Row>, values: Record<string, string>) => Promise<unknown>} submit
 * @param {Child[]} fields
 */
function uploadForm(label, submit, ...fields) {
  const chooser = h("input", { type: "file", required: true });
  const progress = h("progress", { hidden: true, "aria-label": "Upload" });
  /** @param {string} path @param {Fields} values */
  const send = (path, values) => {
    const [chosen] = chooser.files ?? [];
    progress.hidden = false;
    return upload(path, values, chosen, (share) => (progress.value = share)).finally(
      () => (progress.hidden = true),
    );
  };
  return form(
    (values) => submit(send, values),
    fieldGrid(labelled("File", chooser), ...fields),
    progress,
    h("div", {}, h("button", {}, label)),
  );
}
