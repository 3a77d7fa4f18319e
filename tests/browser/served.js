// `sitegraph serve` on an empty folder, and the steps that the tests of its screens share.
/* global document, innerWidth -- in the functions that run in the page */
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { BINARY, Session, screenshot } = require("./harness.js");

class Served extends Session {
  async start() {
    await Promise.all([super.start(), this.serve()]);
  }

  async stop() {
    await this.quit();
    await super.stop();
  }

  async serve() {
    const stdio = ["ignore", "pipe", "inherit"];
    this.server = spawn(BINARY, ["serve", "sites"], { cwd: this.folder, stdio });
    this.address = String(await once(this.server.stdout, "data")).trim();
  }

  async quit(signal = "SIGINT") {
    this.server.kill(signal);
    const [status] = await once(this.server, "exit");
    assert.equal(status, signal === "SIGINT" ? 0 : null);
  }

  async restart(signal) {
    await this.quit(signal);
    await this.serve();
  }

  /** The files in the served folder. */
  files() {
    const list = (folder) =>
      fs
        .readdirSync(path.join(this.folder, "sites", folder), { withFileTypes: true })
        .flatMap((entry) => {
          const name = path.join(folder, entry.name);
          return entry.isDirectory() ? list(name) : [name];
        });
    return list("").sort();
  }

  /** The browser logs each refused form as an error, and here those are meant. */
  open(hash, device, use) {
    return this.visit(this.address + hash, device, async (page) => {
      const [record] = page.listeners("console");
      page.off("console", record);
      page.on("console", (message) => message.text().includes("status of 400") || record(message));
      page.setDefaultTimeout(Number(process.env.WAIT_MS ?? 120_000));
      await settle(page);
      return use(page);
    });
  }
}

/** Clicks the first link or button with that text, in the open dialog if there is one. */
async function click(scope, name) {
  const dialog = scope.locator("dialog[open]");
  await ((await dialog.count()) ? dialog : scope)
    .getByText(name, { exact: true })
    .and((scope.page?.() ?? scope).locator(":is(a, button, summary)"))
    .first()
    .click();
}

const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const column = (scope, label) => scope.locator(`td[data-label="${label}"]`).allTextContents();
const tile = (page, label) => page.locator(`.tiles dt:text-is("${label}") + dd`);
const card = (page, title) => page.locator(`.card:has(> h2:text-is("${title}"))`);
const row = (page, text) => page.locator("tbody tr", { hasText: text }).first();

/** Waits for the screen to be whole, which must then fit the window's width. */
async function settle(page, name) {
  await page.waitForFunction(
    () =>
      document.querySelector("main > *:not(noscript)") && !document.querySelector("[aria-busy]"),
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  for (const frame of await page.locator("iframe").all())
    await frame.contentFrame().locator("#stage[aria-busy=false]").waitFor();
  if (name) await screenshot(page, name);
}

/** Does something that changes the screen, and waits for the result. */
async function after(page, work, picture) {
  await work;
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await settle(page, picture);
}

function go(scope, name, picture) {
  return after(scope.page?.() ?? scope, click(scope, name), picture);
}

function filter(page, words) {
  return after(page, page.getByPlaceholder("Filter").first().fill(words));
}

/** The text of the file that a button downloads. */
async function saved(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return fs.readFileSync(await file.path(), "utf8");
}

function chooseFile(page, name, text) {
  return page.getByLabel("File").setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
}

module.exports = {
  Served,
  after,
  card,
  chooseFile,
  click,
  column,
  filter,
  go,
  row,
  saved,
  see,
  settle,
  tile,
};
