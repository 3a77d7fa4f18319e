// The plans of a site, and the text of one, which is saved as it changes.

/** @param {string} store @param {Fields} fields */
async function startPlan(store, fields = {}) {
  const { plan } = await post("plan/new", { store, name: "Plan" });
  location.hash = siteRoute(store, "plan", { plan, ...fields });
}

/** @param {RouteParams} params */
function plansView({ store }) {
  const show = (/** @type {Row} */ { name }) =>
    link(siteRoute(store, "plan", { plan: stemOf(name) }), stemOf(name));
  const none = emptyState("No plans yet", "A plan changes nothing on the real site.");
  return [
    actions(
      action("Start from a proposal", () => startPlan(store, { propose: "yes" }), "primary"),
      action("Start an empty plan", () => startPlan(store)),
    ),
    card("", fileTable({ store, "is.kind": "plan" }, { label: "Plan", show }, none).element),
  ];
}

/** @param {string} text */
async function checksumOf(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The plans that were opened, so that their undo lasts from screen to screen. @type {Map<string, PlanText>} */
const openPlans = new Map();

class PlanText {
  /** @param {Versions} versions */
  static async open(versions) {
    const { text } = await get("plan", versions);
    const key = queryOf(versions);
    const known = openPlans.get(key);
    const plan = known && known.text === text ? known : new PlanText(versions, text);
    openPlans.set(key, plan);
    return plan;
  }

  /** @param {Versions} versions @param {string} text */
  constructor(versions, text) {
    this.versions = versions;
    this.text = text;
    /** @type {string[]} */
    this.earlier = [];
    /** @type {string[]} */
    this.later = [];
  }

  /** @param {string} text */
  async save(text) {
    const replaces = await checksumOf(this.text);
    this.text = (await post("plan/save", { ...this.versions, text, replaces })).text;
  }

  /** Saves the text, unless a step of it cannot be taken. @param {string} text */
  async replace(text) {
    const previous = this.text;
    await this.save(text);
    const { signal } = new AbortController(); // Leaving the screen must not undo the step.
    try {
      await get("site", { ...this.versions, what: "steps", peek: 1 }, undefined, signal);
    } catch (error) {
      await this.save(previous);
      throw error;
    }
    if (this.text === previous) return;
    this.earlier.push(previous);
    this.later = [];
  }

  /** @param {string} lines */
  append(lines) {
    return this.replace(this.text + lines);
  }

  /** Removes a step, with the comments above it. @param {Row[]} steps @param {number} index */
  removeStep(steps, index) {
    const lines = this.text.split("\n");
    const endOf = (/** @type {number} */ step) => {
      let end = (steps[step + 1]?.line ?? lines.length + 1) - 1;
      while (end > 0 && /^\s*(#|$)/.test(lines[end - 1])) end--;
      return end;
    };
    const [start, end] = [index > 0 ? endOf(index - 1) : 0, endOf(index)];
    const refusals = lines.slice(start, end).filter((line) => line.startsWith(REFUSED));
    return this.replace([...lines.slice(0, start), ...refusals, ...lines.slice(end)].join("\n"));
  }

  /** @param {string[]} from @param {string[]} to */
  async travel(from, to) {
    const [present, text] = [this.text, from.at(-1)];
    if (text === undefined) return;
    await this.save(text);
    from.pop();
    to.push(present);
  }

  undo() {
    return this.travel(this.earlier, this.later);
  }

  redo() {
    return this.travel(this.later, this.earlier);
  }
}

/** Begins the comment by which a plan remembers that a proposed step was refused. */
const REFUSED = "# Refused: ";
