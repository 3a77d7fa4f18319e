// From an address to a redirect file in `sitegraph serve`: a plan, a relaunch, and their comparison.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const test = require("node:test");
const { DESKTOP, PHONE, ROOT } = require("./harness.js");
const served = require("./served.js");

const { after, card, chooseFile, click, column, go, row, saved, see, settle, tile } = served;
const session = new served.Served();
const PLAN = "#site?store=foundry.h5&view=plan&plan=Plan";
const PLAN_FILE = "sites/foundry.h5.files/plans/Plan.txt";

let dataset = "demo-site";
const site = http.createServer(({ url }, response) => {
  const file = path.join(
    ROOT,
    "datasets",
    dataset,
    url.replace(/\?.*/, "").replace(/\/$/, "/index.html"),
  );
  const type = file.endsWith(".html") ? "text/html" : "application/octet-stream";
  fs.readFile(file, (error, body) =>
    response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(body),
  );
});

test.before(() => Promise.all([session.start(), once(site.listen(0, "127.0.0.1"), "listening")]));

test.after(async () => {
  site.close();
  site.closeAllConnections();
  await session.stop();
});

const planText = () => fs.readFileSync(path.join(session.folder, PLAN_FILE), "utf8");
const item = (page, address) => page.locator(`[role=treeitem]:has(.hint:text-is("${address}"))`);
const press = (page, key) => after(page, page.keyboard.press(key));

/** Types in the open dialog, and sends it. */
async function answer(page, values) {
  for (const [label, value] of Object.entries(values))
    await page.getByRole("dialog").getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Enter");
  await after(page, page.getByRole("dialog").waitFor({ state: "detached" }));
}

async function find(page, words) {
  await click(page, "Find a page");
  await answer(page, { Find: words });
}

test("a plan is made by dragging, by keyboard and by dialogs, and each step can be undone", () =>
  session.open("", DESKTOP, async (page) => {
    await page.getByLabel("Web address").fill(`http://127.0.0.1:${site.address().port}`);
    await click(page, "Settings");
    await page.getByLabel("Save as").fill("foundry");
    await page.getByLabel("Exclude addresses").fill("/pl/");
    await click(page, "Start crawl");
    await go(page, "Open the site");
    await go(page, "Settings");
    await chooseFile(page, "visits.csv", "Page,Visits\n/news/2023/flood.html,70\n/,30\n");
    await go(page, "Upload");
    await go(page, "Plan", "plan-list");
    await go(page, "Start an empty plan", "plan-empty");
    const pages = Number(await tile(page, "Pages").textContent());

    await after(page, item(page, "/careers/").dragTo(item(page, "/about/")));
    assert.match(planText(), /^move section \/careers\/ to \/about\/careers\/$/m);
    assert.equal(await item(page, "/about/careers/").getAttribute("aria-level"), "3");
    await press(page, "Control+z");
    assert.equal(planText(), "");
    await go(page, "Redo");

    await item(page, "/about/").click();
    await page.keyboard.press("Control+x");
    await item(page, "/about/careers/").click();
    await press(page, "Control+v");
    await see(page, "A page cannot go under itself");

    await item(page, "/tenders/").click();
    await page.keyboard.press("F2");
    await answer(page, { Title: "Suppliers", Address: "/suppliers/" });
    await press(page, "ArrowRight");
    await press(page, "ArrowDown");
    assert.match(await page.locator("[role=treeitem]:focus").textContent(), /\/suppliers\/\w/);

    await find(page, "supplier-questionnaire");
    await click(page, "Move");
    await answer(page, { Find: "/suppliers/ Suppliers" });
    await item(page, "/suppliers/supplier-questionnaire.html").waitFor();

    await find(page, "manhole-covers-print");
    await click(page, "Merge");
    await answer(page, { Find: "manhole-covers.html" });
    await find(page, "news flood");
    await item(page, "/news/2023/flood.html").press("Delete");
    await go(page, "Remove");
    assert.equal(await tile(page, "Traffic at risk").textContent(), "70");

    await item(page, "/").click();
    await click(page, "Add a page");
    await answer(page, { Title: "Case studies" });
    await go(page, "Add to the menu");
    await after(page, page.getByLabel("Move up: Case studies").click(), "plan-edited");
    const menu = await card(page, "Main menu").locator("li .clipped").allTextContents();
    assert.equal(menu.at(-2), "Case studies");
    assert.equal(Number(await tile(page, "Pages").textContent()), pages - 1);

    const before = planText();
    await click(page, "Edit as text");
    await page.getByLabel("Steps").fill(`${before}remove /nowhere.html\n`);
    await click(page, "Save");
    await see(page, "In the selected step");
    assert.equal(
      await page.getByLabel("Steps").evaluate((box) => box.selectionStart),
      before.length,
    );
    await click(page, "Cancel");
    assert.equal(planText(), before);
  }));

test("after a restart the plan gives what whatif gives, and its redirects and report", async () => {
  await session.restart();
  const [, planned] = session.table("whatif", "sites/foundry.h5", PLAN_FILE, "--figures");
  await session.open(PLAN, DESKTOP, async (page) => {
    assert.equal(await tile(page, "Links").textContent(), planned.edges.toLocaleString("en"));
    assert.equal(await saved(page, "Plan (text)"), planText());
    await go(page, "Changes", "plan-changes");
    assert.ok((await column(page, "Change")).includes("Moved"));
    await go(page, "Redirects", "plan-redirects");
    assert.match(
      await saved(page, "Netlify, Cloudflare"),
      /^\/careers\/\S* \/about\/careers\/\S* 301/m,
    );
    assert.match(await saved(page, "Report of the changes (PDF)"), /^%PDF/);

    await go(page, "Site tree");
    await go(card(page, "Steps").locator("li", { hasText: "flood" }), "Take back");
    assert.doesNotMatch(planText(), /flood/);

    fs.appendFileSync(path.join(session.folder, PLAN_FILE), "# From another tab\n");
    await go(page, "Undo");
    await see(page, "changed elsewhere");
    assert.match(planText(), /another tab/);
  });
});

test("proposed steps are accepted or refused, and a plan is renamed and deleted", () =>
  session.open("#site?store=foundry.h5&view=plans", DESKTOP, async (page) => {
    await go(page, "Start from a proposal", "plan-proposal");
    const titles = () => page.locator(".proposal strong").allTextContents();
    const proposed = await titles();
    await go(page, "Accept");
    await go(page, "Refuse");
    await after(page, page.reload());
    assert.deepEqual(await titles(), proposed.slice(2));
    assert.ok((await card(page, "Steps").locator("li").count()) > 0);

    await go(page, "All plans");
    await click(row(page, "Plan-2"), "Rename");
    await answer(page, { Name: "Proposed" });
    await click(row(page, "Proposed"), "Delete");
    await go(page, "Delete");
    assert.deepEqual(await column(page, "Plan"), ["Plan"]);
  }));

test("the relaunch is crawled with the same settings, compared, and given its redirects", async () => {
  dataset = "demo-site-reworked";
  await session.open("#site?store=foundry.h5&view=crawls", DESKTOP, async (page) => {
    await click(page, "Crawl again");
    await go(page, "Open the site");
    await see(page, "“Exclude addresses” '/pl/'");
    await go(page, "Compare", "compare-crawls");
    assert.deepEqual(await column(page, "Crawl"), ["foundry-2", "foundry"]);
    assert.equal(await page.locator(".sparkline").count(), 4);

    await go(page.locator("tbody"), "Compare", "compare-changes");
    const changes = session.table("diff", "sites/foundry.h5", "sites/foundry-2.h5");
    await see(page, `${changes.length} changes`);
    await page.locator(".small-map").first().scrollIntoViewIfNeeded();
    await page.locator("iframe").nth(1).waitFor();
    await settle(page, "compare-maps");

    await go(page, "Redirects", "compare-redirects");
    assert.match(await saved(page, "nginx"), /^# location = \/news\/page-2.html/m);
    await go(row(page, "/news/page-2.html"), "Accept");
    await go(row(page, "/news/page-3.html"), "Mark as gone");
    await click(row(page, "/news/page-4.html"), "Choose a page");
    await answer(page, { Find: "history.html" });
  });
  await session.restart();
  await session.open(
    "#site?store=foundry-2.h5&view=redirects&old=foundry.h5",
    DESKTOP,
    async (page) => {
      const rules = await saved(page, "nginx");
      assert.match(rules, /^location = \/news\/page-2.html .* "\/news\/\$/m);
      assert.match(rules, /^location = \/news\/page-3.html .*410/m);
      assert.match(rules, /^location = \/news\/page-4.html .*history.html/m);
      await go(row(page, "/news/page-2.html"), "Undo");
      assert.match(await row(page, "/news/page-2.html").textContent(), /Doubtful/);
    },
  );
});

test("the screens of plans and comparisons fit a phone", () =>
  session.open(PLAN, PHONE, async (page) => {
    await settle(page, "plan-phone-tree");
    for (const name of ["Changes", "Redirects", "Compare"])
      await go(page, name, `plan-phone-${name}`);
  }));
