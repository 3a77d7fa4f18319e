// The watch screens of `sitegraph serve`: editing sites, topics, patterns and notifications.
/* global document, innerWidth -- in the functions that run in the page */
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { BINARY, DESKTOP, PHONE, Session, screenshot } = require("./harness.js");

const session = new Session();
let server, address, origin;

const TENDERS = `<title>Tenders</title><table><tr><th>Tender<th>Closing date
  <tr><td>Road salt<td>4 March 2091<tr><td>Coke<td>9 April 2091</table>`;

const STORIES = Array.from({ length: 78 }, (_, n) => `/news/${n}`);
const NEWS = STORIES.map((url) => `<p><a href="${url}">Story ${url}</a>`).join("");
const story = (url) => `<title>${url}</title><p>The story ${url}.<footer>Snow is coming.</footer>`;

/** A site with tenders, which also takes the messages for Slack. */
const council = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray());
  if (request.url === "/slack") council.emit("message", JSON.parse(body).text);
  const pages = { "/": TENDERS, "/news": NEWS, "/slack": "ok" };
  const page = request.url.startsWith("/news/") ? story(request.url) : pages[request.url];
  response.writeHead(page ? 200 : 404, { "Content-Type": "text/html" }).end(page);
});

before(async () => {
  await Promise.all([session.start(), once(council.listen(0, "127.0.0.1"), "listening")]);
  origin = `http://127.0.0.1:${council.address().port}`;
  session.write({
    "sites/watch.ini": `[site town]\nurl = ${origin}/  # ours\nurl = ${origin}/news\nevery = 1h\n`,
  });
  const stdio = ["ignore", "pipe", "inherit"];
  server = spawn(BINARY, ["serve", "sites"], { cwd: session.folder, stdio });
  address = String(await once(server.stdout, "data")).trim();
});

after(async () => {
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
  council.close();
  council.closeAllConnections();
  await session.stop();
});

const read = (name) => fs.readFileSync(path.join(session.folder, "sites", name), "utf8");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits for a text, on a screen that must fit the window's width. */
async function see(page, text, picture) {
  await page.getByText(text).first().waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  if (picture) await screenshot(page, `watch-${picture}`);
}

/** The browser logs each refused form as an error, and here those are meant. */
function visit(view, device, use) {
  return session.visit(`${address}#watch?view=${view}`, device, (page) => {
    const [record] = page.listeners("console");
    page.off("console", record);
    page.on("console", (message) => message.text().includes("status of 400") || record(message));
    return use(page);
  });
}

test("an edit changes only what was edited, and one site can be paused", () =>
  visit("status", DESKTOP, async (page) => {
    const written = read("watch.ini");
    await follow(page, "Edit town");
    await page.getByRole("combobox", { name: "Check" }).selectOption("1d");
    await screenshot(page, "watch-site-form");
    await press(page, "Save");
    await press(page, "Pause town");
    await page.getByRole("cell", { name: "Paused", exact: true }).waitFor();
    assert.equal(read("watch.ini"), written.replace("1h", "1d") + "paused = yes\n");
    await press(page, "Resume town");
    await see(page, "Waiting");
  }));

test("no pattern is lost to an older tab or to a switch of the site", () =>
  visit("patterns", DESKTOP, async (page) => {
    const editor = page.getByRole("textbox");
    await editor.fill("coke: coke");
    await page.getByLabel("Patterns for").selectOption("town");
    await see(page, "Your changes to the patterns for all sites are not saved yet.", "unsaved");
    await visit("patterns", DESKTOP, async (other) => {
      await other.getByRole("textbox").fill("snow: snow");
      await press(other, "Save patterns");
      await see(other, "1 pattern, saved.");
    });
    await follow(page, "all sites");
    await see(page, /^Not saved yet/);
    await press(page, "Save patterns");
    await see(page, "these patterns were changed elsewhere", "conflict");
    assert.equal(read("patterns.txt"), "snow: snow\n");
    await press(page, "Save patterns");
    await see(page, "2 patterns, saved.");
    assert.equal(read("patterns.txt"), "coke: coke\nsnow: snow\n");
  }));

test("the notices of a topic reach Slack", () =>
  visit("notifications", PHONE, async (page) => {
    await page.getByLabel("Slack webhook").fill("env:HOME");
    await press(page, "Save notifications");
    await see(page, "Type the value itself");
    await page.getByLabel("Slack webhook").fill(`${origin}/slack`);
    await page.getByLabel("E-mail recipients").fill("anna@example.org");
    await press(page, "Save notifications");
    await see(page, "Mail needs both recipients and a mail server", "notifications");
    await page.getByLabel("E-mail recipients").fill("");
    await page.getByText("What to send").click();
    await page.getByLabel("New match").uncheck();
    await press(page, "Save notifications");
    await see(page, "Saved.");
    assert.doesNotMatch(await page.getByLabel("Slack webhook").inputValue(), /slack/);

    const seeds = page.getByLabel("Sites to start from");
    await page.goto(page.url().replace(/view=.*/, `view=topic&query=tender+salt&url=${origin}`));
    assert.equal(await seeds.inputValue(), origin);
    const name = page.getByLabel("Name", { exact: true });
    assert.equal(await name.inputValue(), "tender salt");
    await seeds.fill("");
    await name.fill("salt");
    await press(page, "Save");
    await see(page, "Give a site to start from", "topic-form");
    await seeds.fill(origin);
    await press(page, "Save");
    await see(page, "Topic: tender salt", "status");
    const message = once(council, "message");
    await press(page, "Start watching");
    assert.match(String(await message), /^salt: 1 new notice\n[^]*Road salt/);
    await follow(page, "Changes");
    await see(page, "Deadline: 4 Mar 2091", "changes");
  }));

test("a match and an event on many pages list them all", () =>
  visit("results", DESKTOP, async (page) => {
    for (const tab of ["Matches", "Changes"]) {
      await follow(page, tab);
      await page.locator("nav [aria-current]", { hasText: tab }).waitFor();
      await page.getByText("On 78 pages").click();
      await page.locator("details a").nth(77).waitFor();
      const urls = await page.locator("details a").evaluateAll((all) => all.map((a) => a.pathname));
      assert.deepEqual(urls, [...STORIES].sort());
    }
    await screenshot(page, "watch-pages");
  }));
