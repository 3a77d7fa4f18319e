// A real browser and the real binary, for the tests of this folder. tests/cli/test_browser.py runs
// each *.test.js here; by hand: SITEGRAPH=build/sitegraph node --test tests/browser/NAME.test.js
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");

const ROOT = path.resolve(__dirname, "../..");
const BINARY = path.resolve(process.env.SITEGRAPH ?? path.join(ROOT, "build/sitegraph"));

const DESKTOP = { viewport: { width: 1400, height: 900 } };
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const files = ["chromium-headless-shell", "chromium"].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? files.find((file) => fs.existsSync(file));
  assert.ok(found, "no Chromium is on the PATH; install one, or name a browser in CHROMIUM");
  return found;
}

/** One browser, and a folder of its own in which the binary runs. */
class Session {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "sitegraph-browser-"));
  failureCount = 0;

  async start() {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
    this.browser = await chromium.launch({ executablePath: findChromium(), args });
  }

  async stop() {
    await this.browser?.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  /** Returns what the command prints. */
  sitegraph(...words) {
    return execFileSync(BINARY, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  table(...words) {
    return JSON.parse(this.sitegraph(...words, "--format", "json"));
  }

  /** Writes files, given by their paths within the folder. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
      fs.writeFileSync(path.join(this.folder, name), content);
    }
  }

  /**
   * Opens a URL, or a file of the folder, and gives the page to `use`. Fails if meanwhile a script
   * throws, the console gets an error (a breach of the security policy is one), a dialog opens, or
   * another origin is asked for anything.
   */
  async visit(address, device, use) {
    const url = new URL(address, `file://${this.folder}/`);
    const context = await this.browser.newContext(device);
    const faults = [];
    try {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== url.origin) faults.push(request.url());
      });
      await page.goto(url.href);
      return await use(page);
    } catch (error) {
      await screenshot(context.pages()[0], `failure-${++this.failureCount}`);
      throw error;
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  }
}

/** Saves a picture of the page, if SCREENSHOTS names a folder. */
async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}.png`), fullPage: true });
}

module.exports = { BINARY, DESKTOP, PHONE, ROOT, Session, screenshot };
