// The redirect map of a comparison, whose doubtful rules the user settles.

/** @param {Versions} versions @param {Row} rule @param {() => unknown} onChange */
function ruleButtons(versions, rule, onChange) {
  const settle = (/** @type {string} */ decision, target = "") =>
    post("redirects/settle", { ...versions, url: rule.old_url, decision, target }).then(onChange);
  const source = versions.plan
    ? { ...versions, what: "tree" }
    : { store: versions.store, what: "pages" };
  const choose = async () =>
    pickPage(`Redirect ${readableUrl(rule.old_url)}`, "Redirect", source, (url) =>
      settle("redirect", url),
    );
  if (rule.state === "settled") return [action("Undo", () => settle(""), "plain")];
  return [
    rule.state === "doubtful" &&
      rule.new_url &&
      action("Accept", () => settle("accept", rule.new_url), "plain"),
    action("Choose a page", choose, "plain"),
    action("Mark as gone", () => settle("gone"), "plain"),
  ];
}

/** @param {RouteParams} params */
function redirectsView(params) {
  const versions = versionsOf(params);
  const { store, plan, old = store } = versions;
  const target = (/** @type {Row} */ { new_url, state }) => {
    if (!new_url) return state === "doubtful" ? "No page was found" : "Nothing: it is gone (410)";
    return plan ? readableUrl(new_url) : pageLink(store, new_url);
  };
  const tones = new Map([
    ["doubtful", "warning"],
    ["settled", "good"],
  ]);
  /** @type {DataTable} */
  const table = new DataTable({
    path: "site",
    fields: { ...versions, what: "redirects" },
    noun: "old address",
    plural: "old addresses",
    file: fileName(store, "redirects.csv"),
    empty: emptyState("No redirect is needed", "Every old address still works."),
    facets: [{ key: "state", label: "State" }],
    columns: [
      addressColumn(old, "old_url", "Old address"),
      { key: "new_url", label: "Redirects to", kind: "wide", show: target },
      { key: "reason", label: "Matched by", show: ({ reason }) => capitalised(reason) },
      {
        key: "state",
        label: "State",
        show: ({ state }) => badge(state, tones.get(state) ?? "notice"),
      },
      actionsColumn((rule) => ruleButtons(versions, rule, () => table.refresh())),
    ],
  });
  const cautions = h("div", { role: "status" });
  /** @param {string} label @param {string} what @param {string} name */
  const fileButton = (label, what, name = fileName(store, what)) => {
    const save = async () => {
      const notes = await download(name, "site", { ...versions, what });
      fill(cautions, ...notes.map((note) => warningMessage(capitalised(note))));
    };
    return action(label, save, "download");
  };
  const files = actions(
    fileButton("nginx", "redirects.conf"),
    fileButton("Apache", "redirects.htaccess"),
    fileButton("Netlify, Cloudflare", "_redirects", "_redirects"),
  );
  const help = hint(
    "Doubtful rules come first. Until you settle one, the files have it as a comment.",
  );
  return [
    ...comparisonHeader(versions, "Redirects"),
    card("Redirect files", help, files, cautions),
    card("", table.element),
  ];
}
