// Where changes are sent. The server never gives a saved address or password back.

/** @type {[key: string, label: string, example: string][]} */
const WEBHOOKS = [
  ["slack", "Slack webhook", "https://hooks.slack.com/services/…"],
  ["teams", "Teams webhook", "The address of a workflow that posts to a channel"],
  ["discord", "Discord webhook", "https://discord.com/api/webhooks/…"],
  ["ntfy", "ntfy topic", "https://ntfy.sh/your-topic"],
  ["webhook", "Other webhook (JSON)", "https://example.org/hook"],
];

/** It stands in a field for a saved secret. */
const SAVED_SECRET = "••••••••";

/** @param {Row} values @param {(message: string) => void} onSaved */
function notificationsForm({ secrets, notify, ...values }, onSaved) {
  const kinds = Object.keys(EVENT_KINDS);
  const isSent = (/** @type {string} */ kind) => !notify || notify.includes(kind);
  const settingsOf = (/** @type {RouteParams} */ all) => {
    const chosen = kinds.filter((kind) => all[kind]);
    if (chosen.length === 0) throw new Error("Choose at least one kind of change to send.");
    const others = Object.entries(all).filter(([key]) => !kinds.includes(key));
    return {
      ...Object.fromEntries(others),
      notify: chosen.length < kinds.length ? chosen.join(", ") : "",
    };
  };
  const submit = async (/** @type {RouteParams} */ all) => {
    await post("watch/save-notifications", changedValues(settingsOf(all), shown));
    onSaved("Saved. Changes from now on are sent.");
  };
  const made = form(
    submit,
    hint("Empty a field to stop sending there."),
    fieldGrid(...WEBHOOKS.map(([key, label, placeholder]) => field(key, label, { placeholder }))),
    fieldGrid(
      field("email", "E-mail recipients", { placeholder: "anna@example.org, jan@example.org" }),
      field("smtp", "Mail server", { placeholder: "smtps://mail.example.org" }),
      field("smtp-user", "Mail account", {
        type: "password",
        autocomplete: "new-password",
        placeholder: "name:password",
      }),
      field("email-from", "Sender", { placeholder: "The first recipient" }),
    ),
    collapsible(
      "What to send",
      fieldGrid(...kinds.map((kind) => checkField(kind, EVENT_KINDS[kind][0], isSent(kind)))),
    ),
    h("div", {}, submitButton("Save notifications")),
  );
  for (const key of secrets) values[key] = SAVED_SECRET;
  const shown = settingsOf(valuesOf(setValues(made, values)));
  return made;
}

function notificationsView() {
  const container = card("");
  const show = (message = "") => {
    const status = message && h("p", { class: "hint", role: "status" }, message);
    const editor = async () => [notificationsForm(await get("watch/notifications"), show), status];
    fill(container, asyncContent(editor));
  };
  show();
  return [container];
}
