// Every screen of `sitegraph serve`, as its user meets them.
/* global document, innerWidth -- in the functions that run in the page */
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { BINARY, DESKTOP, PHONE, ROOT, Session, screenshot } = require("./harness.js");

const MARKUP = "<img src=x onerror=alert(1)>";
const session = new Session();
let server, address, origin;

/** The site to crawl and watch. While `held` is a list, /b gets no answer. */
const portal = { price: "40 tonnes", held: null };
const site = http.createServer((request, response) => {
  const escaped = MARKUP.replace("<", "&lt;");
  const pages = {
    "/": `<title>${escaped}</title><p>Iron ${escaped}</p><a href=/a>A</a> <a href=/b>B</a>`,
    "/a": `<title>A</title><p>We seek bids for ${portal.price} of cast iron by May.</p>`,
    "/b": "<title>B</title><p>Nothing here.</p>",
  };
  const status = request.url in pages ? 200 : 404;
  const answer = () =>
    response.writeHead(status, { "Content-Type": "text/html" }).end(pages[request.url]);
  if (request.url === "/b" && portal.held) portal.held.push(answer);
  else answer();
});

before(async () => {
  await Promise.all([session.start(), once(site.listen(0, "127.0.0.1"), "listening")]);
  origin = `http://127.0.0.1:${site.address().port}`;
  const stdio = ["ignore", "pipe", "inherit"];
  server = spawn(BINARY, ["serve", "sites"], { cwd: session.folder, stdio });
  address = String(await once(server.stdout, "data")).trim();
});

after(async () => {
  server.kill("SIGINT");
  const [status] = await once(server, "exit");
  site.close();
  site.closeAllConnections();
  await session.stop();
  assert.equal(status, 0);
});

/** The browser logs each refused form as an error, and here those are meant. */
function visit(hash, device, use) {
  return session.visit(address + hash, device, async (page) => {
    const [record] = page.listeners("console");
    page.off("console", record);
    page.on("console", (message) => message.text().includes("status of 400") || record(message));
    await use(page);
  });
}

const click = (page, name) =>
  page
    .getByText(name, { exact: true })
    .and(page.locator(":is(a, button, summary)"))
    .first()
    .click();
const see = (page, text) => page.getByText(text).first().waitFor();
const column = (page, label) => page.locator(`td[data-label="${label}"]`).allTextContents();

/** Waits for the screen to be whole, which must then fit the window's width. */
async function settle(page, name) {
  await page.waitForFunction(() => !document.querySelector("main [aria-busy]"));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  if (await page.locator("iframe").count())
    await page.frameLocator("iframe").locator("#stage[aria-busy=false]").waitFor();
  if (name) await screenshot(page, name);
}

async function go(page, name, picture) {
  await click(page, name);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await settle(page, picture);
}

async function saved(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return fs.readFileSync(await file.path(), "utf8");
}

test("a crawl by keyboard, with a mistake, a stop, a reset and a resume", () =>
  visit("", DESKTOP, async (page) => {
    await see(page, "No sites yet");
    assert.ok(!page.url().includes("token"));
    await settle(page, "serve-empty");
    await page.keyboard.press("/");
    await page.keyboard.type(origin);
    await click(page, "Order, limits and log");
    await page.getByLabel("Maximum pages").fill("many");
    await page.keyboard.press("Enter");
    await page.locator("[name=max-pages][aria-invalid]:focus").waitFor();
    await see(page, "'many' is not a whole number");
    await settle(page, "serve-form");
    await page.getByLabel("Maximum pages").fill("");
    await page.getByLabel("Save as").fill("portal");
    await page.getByLabel("Order", { exact: false }).first().selectOption("bfs");

    portal.held = [];
    for (const ending of ["Reset", "Resume"]) {
      await click(page, "Start crawl");
      await see(page, `${origin.slice(7)}/a`);
      await screenshot(page, "serve-crawling");
      await click(page, "Stop");
      await see(page, "Nothing is lost");
      await settle(page, "serve-stopped");
      if (ending === "Resume") portal.held = null;
      await click(page, ending);
      if (ending === "Resume") break;
      await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
      await see(page, "No sites yet");
      assert.deepEqual(fs.readdirSync(path.join(session.folder, "sites")), []);
    }
    await see(page, "Finished");
    assert.deepEqual(await page.locator(".tiles dd").allTextContents(), ["3", "0"]);
    await go(page, "Open the site");
    assert.equal(await page.locator(".tiles dd").first().textContent(), "3");

    await go(page, "Search");
    await page.getByLabel("Words").fill("iron");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: MARKUP }).waitFor();
    assert.equal(await page.locator("main img").count(), 0);
  }));

test("a site's figures, pages, findings, map and downloads", () => {
  const demo = `${ROOT}/datasets/demo-site`;
  session.sitegraph("crawl", demo, "--base-url", "https://foundry.example", "-o", "sites/demo.h5");
  const [figures] = session.table("metrics", "sites/demo.h5");
  return visit("", DESKTOP, async (page) => {
    await settle(page, "serve-sites");
    await go(page, "demo", "serve-overview");
    await go(page, String(figures.nodes));
    await see(page, `1–50 of ${figures.nodes}`);
    await go(page, "Next");
    await see(page, `51–${figures.nodes} of`);
    await go(page, "Links in", "serve-pages");
    const inlinks = (await column(page, "Links in")).map(Number);
    assert.deepEqual(
      inlinks,
      [...inlinks].sort((a, b) => b - a),
    );
    await page.getByPlaceholder("Filter").fill("BOLLARDS-QUAY");
    await page.getByText("1 page", { exact: true }).waitFor();
    const [outlinks] = await column(page, "Links out");
    await go(page, outlinks);
    await see(page, `${outlinks} pages`);

    await go(page, "All pages");
    await go(page, "Files, redirects and other addresses", "serve-addresses");
    await see(page, "foundry.example/accessibility.html");

    await go(page, "Findings", "serve-checks");
    await go(page, "Broken link", "serve-findings");
    const broken = session.table("audit", "sites/demo.h5", "--check", "broken-link");
    assert.deepEqual(
      await column(page, "Detail"),
      broken.map((finding) => finding.detail),
    );
    await go(page, String(broken[0].pages));
    assert.equal((await column(page, "Page")).length, Math.min(broken[0].pages, 50));
    await go(page, "All checks");
    await go(page, "Links worth adding", "serve-suggestions");
    assert.ok((await column(page, "Link to")).length > 0);

    await go(page, "Map", "serve-map");
    assert.equal(await page.frameLocator("iframe").locator("h1").textContent(), "foundry.example");
    assert.match(await saved(page, "GEXF for Gephi"), /<\/gexf>/);
    assert.match(await saved(page, "Report (PDF)"), /^%PDF/);
  });
});

test("searching for pages and for entities", () =>
  visit("#site?store=demo.h5&view=search", DESKTOP, async (page) => {
    await settle(page, "serve-search-empty");
    await page.getByLabel("Words").fill('"ductile');
    const search = async (picture) => {
      await page.getByRole("button", { name: "Search" }).click();
      await settle(page, picture);
    };
    await search();
    await see(page, "column 1: expected a closing quote");
    await page.getByLabel("Words").fill("ductile iron");
    await page.getByLabel("Minimum backlinks").fill("5");
    await search("serve-search");
    const found = session.table("search", "sites/demo.h5", "ductile iron", "--min-backlinks", "5");
    assert.equal(await page.locator("td a.url").first().getAttribute("href"), found[0].url);
    assert.match(await page.locator("mark").first().textContent(), /ductile|iron/i);
    assert.equal((await saved(page, "Save as CSV")).trim().split("\n").length, found.length + 1);

    await page.getByLabel("Words").fill("");
    await page.getByLabel("Minimum backlinks").fill("");
    await page.getByRole("combobox").selectOption("all");
    await search("serve-cards");
    await page.getByRole("combobox").selectOption("email");
    await search();
    const emails = session.table("search", "sites/demo.h5", "#email");
    assert.deepEqual(
      await column(page, "Found"),
      emails.map((email) => email.value),
    );
    await page.locator('td[data-label="Pages"] a').last().click();
    await page.locator(`td a[href="${emails.at(-1).urls.split(" ")[0]}"]`).waitFor();
  }));

test("loading a file, where only web addresses become links", () =>
  visit("", DESKTOP, async (page) => {
    const load = async (name, text) => {
      await page
        .getByLabel("File")
        .setInputFiles({ name, mimeType: "", buffer: Buffer.from(text) });
      await click(page, "Load the file");
    };
    await load("empty.warc", "");
    await see(page, "It did not finish");
    await click(page, "Back to the sites");
    await load("links.csv", "Source,Target\nhttps://a.example/,javascript:alert(1)\n");
    await go(page, "Open the site");
    await go(page, "Pages");
    await see(page, "javascript:alert(1)");
    const links = page.locator("td a[target]");
    assert.deepEqual(await links.evaluateAll((all) => all.map((a) => a.href)), [
      "https://a.example/",
    ]);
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
    for (const name of ["demo", "Map", "Findings", "Broken link", "Pages", "Search", "Watch"])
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

test("figures from a sample are marked", () => {
  const edges = Array.from({ length: 100_000 }, (_, n) => `0 ${n + 1}\n${n + 1} 0\n`);
  session.write({ "star.txt": edges.join("") });
  session.sitegraph("import", "star.txt", "-o", "sites/star.h5");
  return visit("#site?store=star.h5", DESKTOP, async (page) => {
    await see(page, /^Clicks between two pages, ± 0\.00\d+ by a sample$/);
    assert.equal(await page.textContent("dt:text-is('Average path') + dd"), "≈ 2");
    await screenshot(page, "serve-sampled");
  });
});
