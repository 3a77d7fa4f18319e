// Starting, stopping and managing work in `sitegraph serve`, as its user does.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const http = require("node:http");
const test = require("node:test");
const { DESKTOP, PHONE, screenshot } = require("./harness.js");
const {
  Served,
  after,
  chooseFile,
  click,
  column,
  go,
  row,
  see,
  settle,
  tile,
} = require("./served.js");

const MARKUP = "<img src=x onerror=alert(1)>";
const session = new Served();
const visit = (...words) => session.open(...words);
let origin;

/** The site to crawl and watch. The paths in `held` get no answer. */
const portal = { price: "40 tonnes", held: [], status: 200, paths: [] };
const site = http.createServer((request, response) => {
  const escaped = MARKUP.replace("<", "&lt;");
  const pages = {
    "/": `<title>${escaped}</title><p>Iron ${escaped}</p><a href=/a>A</a> <a href=/b>B</a>`,
    "/a": `<title>A</title><p>We seek bids for ${portal.price} of cast iron by May.</p>`,
    "/b": "<title>B</title><p>Nothing here.</p>",
  };
  portal.paths.push(request.url);
  const status = request.url in pages ? portal.status : 404;
  const headers = { "Content-Type": "text/html", "Retry-After": "0" };
  if (!portal.held.includes(request.url))
    response.writeHead(status, headers).end(pages[request.url]);
});

test.before(async () => {
  await Promise.all([session.start(), once(site.listen(0, "127.0.0.1"), "listening")]);
  origin = `http://127.0.0.1:${site.address().port}`;
});

test.after(async () => {
  site.close();
  site.closeAllConnections();
  await session.stop();
});

async function startCrawl(page, settings) {
  await page.getByLabel("Web address").fill(origin);
  await click(page, "Settings");
  for (const [label, value] of Object.entries(settings))
    await page.getByLabel(label, { exact: true }).fill(value);
  await click(page, "Start crawl");
}

test("a crawl by keyboard, with a mistake, a stop and a reset", () =>
  visit("", DESKTOP, async (page) => {
    await see(page, "No sites yet");
    assert.ok(!page.url().includes("token"));
    assert.deepEqual(await page.context().cookies(), []);
    await settle(page, "serve-empty");
    await page.keyboard.press("/");
    await page.keyboard.type(origin);
    await click(page, "Settings");
    await page.getByLabel("Maximum pages", { exact: true }).fill("many");
    await page.keyboard.press("Enter");
    await page.locator("[name=max-pages][aria-invalid]:focus").waitFor();
    await see(page, "'many' is not a whole number");
    await settle(page, "serve-form");
    await page.getByLabel("Maximum pages", { exact: true }).fill("");
    await page.getByLabel("Save as").fill("portal");
    await page.getByLabel("Exclude addresses").fill("/calendar/");
    await page.getByLabel("Disregard robots.txt").check();

    portal.held = ["/b"];
    await click(page, "Start crawl");
    await see(page, `${origin.slice(7)}/a`);
    await screenshot(page, "serve-crawling");
    await click(page, "Stop");
    await see(page, "Nothing is lost");
    await settle(page, "serve-stopped");
    await click(page, "Reset");
    await click(page, "Reset");
    await see(page, "No sites yet");
    assert.deepEqual(session.files(), []);

    // The next crawl is a plain one.
    for (const label of ["Web address", "Save as", "Exclude addresses"])
      assert.equal(await page.getByLabel(label).inputValue(), "");
    assert.ok(!(await page.getByLabel("Disregard robots.txt").isChecked()));
  }));

test("a crawl that is stopped before its first page, or fails, says what is true", () =>
  visit("", DESKTOP, async (page) => {
    portal.held = ["/"];
    await startCrawl(page, { "Save as": "early" });
    await click(page, "Stop");
    await see(page, "No page had been read, so nothing was kept");
    assert.equal(await page.getByText(/resume|pages so far/i).count(), 0);
    await click(page, "Back to the sites");
    await see(page, "No sites yet");

    Object.assign(portal, { held: [], status: 403 });
    await startCrawl(page, { "Save as": "refused" });
    await see(page, "It did not finish");
    await go(page, "Change the settings");
    assert.equal(await page.getByLabel("Save as").inputValue(), "refused");
    const failed = page.locator("li", { hasText: "Failed" });
    assert.match(await failed.textContent(), /refused.*403/);
    assert.doesNotMatch(await failed.textContent(), /--|`|sites\//);
    await settle(page, "serve-failed");
    await go(page, "Sites");
    await click(failed, "Dismiss");
    await failed.waitFor({ state: "detached" });
    portal.status = 200;
    assert.deepEqual(session.files(), []);
  }));

test("after the server is killed, the pages so far are shown and the crawl goes on", async () => {
  portal.held = ["/b"];
  await visit("", DESKTOP, async (page) => {
    await startCrawl(page, { "Save as": "portal", "Requests per second": "500" });
    await see(page, `${origin.slice(7)}/a`);
  });
  await session.restart("SIGKILL");
  Object.assign(portal, { held: [], paths: [] });
  await visit("", DESKTOP, async (page) => {
    await go(page, "portal");
    await click(page, "See the pages so far");
    await see(page, "This is only a part of the site");
    assert.equal(await tile(page, "Pages").textContent(), "2");
    assert.deepEqual(portal.paths, []);
    for (const tab of ["Findings", "Pages", "Search"]) {
      await go(page, tab);
      await see(page, "This is only a part of the site");
    }
    await page.getByLabel("Words").fill("iron");
    await after(page, page.keyboard.press("Enter"));
    await go(page, "Go on with the crawl");
    await click(page, "Resume");
    await see(page, "Finished");
    assert.deepEqual(await page.locator(".tiles dd").allTextContents(), ["3", "0"]);
    await go(page, "Open the site");
    assert.equal(await tile(page, "Pages").textContent(), "3");

    await go(page, "Search");
    await page.getByLabel("Words").fill("iron");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: MARKUP }).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
  });
});

test("the list of sites shows a limited crawl, and a site is renamed and deleted", () =>
  visit("", DESKTOP, async (page) => {
    await startCrawl(page, { "Save as": "small", "Maximum pages": "2" });
    await go(page, "Open the site");
    await see(page, "“Maximum pages” 2 left 1 URL unvisited");
    await go(page, "Sites", "serve-sites");
    assert.match(await row(page, "small").textContent(), /127\.0\.0\.1.*2 crawls2Limited/);

    await click(row(page, "small"), "Rename");
    await page.getByLabel("Name", { exact: true }).fill("portal");
    await click(page, "Rename");
    await see(page, "That name is already in use");
    await page.getByLabel("Name", { exact: true }).fill("sample");
    await go(page, "Rename");
    assert.ok(session.files().includes("sample.h5.files/crawl.json"));
    await click(row(page, "sample"), "Delete");
    await click(page, "Cancel");
    await click(row(page, "sample"), "Delete");
    await go(page, "Delete");
    assert.deepEqual(await column(page, "Extent"), ["Complete"]);
    assert.deepEqual(
      session.files().filter((name) => !name.startsWith("portal.h5")),
      [],
    );
  }));

test("a file that is refused leaves nothing, and only web addresses become links", () =>
  visit("", DESKTOP, async (page) => {
    const before = session.files();
    const load = (name, text) =>
      chooseFile(page, name, text).then(() => click(page, "Load the file"));
    await load("links.h5", "no store");
    await page.locator("form .message.error").waitFor();
    await load("links.csv", "");
    await see(page, "It did not finish");
    assert.deepEqual(session.files(), before);
    await go(page, "Back to the sites");
    await load("links.csv", "Source,Target\nhttps://a.example/,javascript:alert(1)\n");
    await go(page, "Open the site");
    assert.equal(await page.locator("h1").textContent(), "links");
    await go(page, "Pages");
    await go(page, "javascript:alert(1)");
    assert.equal(await page.locator("main a[target]").count(), 0);

    await go(page, "Sites");
    await click(row(page, "links.csv"), "Delete");
    await go(page, "Delete");
    assert.ok(!session.files().includes("uploads/links.csv"));
    await load("ring.txt", "a b\nb c\nc a\n");
    for (const name of ["Open the site", "Findings", "Links worth adding"]) await go(page, name);
    await see(page, "this site has no start page");
  }));

test("a discovery is started, followed and read", () =>
  visit("#discover", DESKTOP, async (page) => {
    await page.getByLabel("Sites to start from").fill(origin);
    await page.getByLabel("Words").fill('"cast iron"');
    await settle(page, "serve-discover");
    await click(page, "Start discovery");
    await go(page, "Open the site", "serve-discovery");
    assert.match((await column(page, "Page"))[0], /We seek bids/);
    await go(page, "Help", "serve-help");
    await see(page, "Plan a new structure");
    await go(page, "About", "serve-about");
    await see(page, session.sitegraph("--version").match(/[\d.]+/)[0]);
  }));

test("the message that the server does not answer goes away when it does", () =>
  visit("", DESKTOP, async (page) => {
    page.removeAllListeners("console");
    const isCut = (url) => url.pathname.startsWith("/api/");
    await page.route(isCut, (route) => route.abort());
    await click(page, "Pages");
    await see(page, "sitegraph does not answer");
    await page.unroute(isCut);
    await page.locator(".unreachable").waitFor({ state: "detached" });
  }));

test("watching a site, from its patterns to the words that changed", () =>
  visit("#watch", DESKTOP, async (page) => {
    await see(page, "No site is watched yet");
    await go(page, "Patterns");
    await page.getByRole("textbox").fill('bids: bids\niron: "cast iron');
    await click(page, "Save patterns");
    await see(page, "Line 2, column 7");
    assert.equal(await page.getByRole("textbox").evaluate((box) => box.selectionStart), 17);
    await screenshot(page, "serve-patterns");
    await page.getByRole("textbox").fill('iron: "cast iron"');
    await click(page, "Save patterns");
    await see(page, "1 pattern, saved.");

    await go(page, "Watch a site");
    await page.getByLabel("Web address").fill(origin);
    await page.getByLabel("Name", { exact: true }).fill("portal");
    await page.getByLabel("Last day").fill("soon");
    await click(page, "Save");
    await page.locator("[name=until][aria-invalid]").waitFor();
    await screenshot(page, "serve-watch-form");
    await page.getByLabel("Last day").fill("");
    await click(page, "Save");
    await page.locator('td[data-label="Matches"] a').waitFor();
    await screenshot(page, "serve-status");

    portal.price = "55 tons";
    await click(page, "Check now");
    await go(page, "Matches");
    await see(page, "55 tons");
    await screenshot(page, "serve-matches");
    await go(page, "1", "serve-changes");
    assert.deepEqual(await page.locator("del").allTextContents(), ["40 tonnes"]);
    assert.deepEqual(await page.locator("ins").allTextContents(), ["55 tons"]);
  }));

test("every screen fits a phone, and a watched site can be changed and removed there", () =>
  visit("", PHONE, async (page) => {
    await settle(page, "serve-phone-sites");
    for (const name of ["Discover", "Help", "About", "Watch"])
      await go(page, name, `serve-phone-${name}`);
    for (const name of ["Matches", "Changes", "Patterns", "Status", "Edit"])
      await go(page, name, `serve-phone-${name}`);
    await page.getByRole("combobox", { name: "Check" }).selectOption("1d");
    await go(page, "Save");
    await see(page, "1d");
    await click(page, "Pause all");
    await see(page, "Paused");
    await go(page, "Edit");
    await click(page, "Remove");
    await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await see(page, "No site is watched yet");
  }));
