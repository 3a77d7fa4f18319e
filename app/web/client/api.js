// Requests to the server.

/** @typedef {Record<string, any>} Row */
/** @typedef {Record<string, string | number | null | undefined>} Fields */
/** @typedef {{total: number, rows: Row[], notes: string[]}} Rows */

const SERVER_UNREACHABLE = "sitegraph does not answer. Is it still running?";

const MAX_ROWS = 1000; // In one answer.

/** Moves the token from the address into the storage of this origin, which no other port shares. */
function keepToken() {
  const token = new URLSearchParams(location.search).get("token");
  if (token) localStorage.setItem("token", token);
  history.replaceState(history.state, "", `/${location.hash}`);
}

/** Aborted when the user leaves the screen, which ends all its requests and timers. */
let screenController = new AbortController();

/** @param {Fields} fields */
function queryOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** @param {string} path @param {Fields} fields */
function apiUrl(path, fields) {
  return `/api/${path}?${queryOf({ ...fields, token: localStorage.getItem("token") })}`;
}

/** The server has refused the value of one field. */
class FieldError extends Error {
  /** @param {string} field @param {string} reason */
  constructor(field, reason) {
    super(`${field}: ${reason}`);
    this.field = field;
    this.reason = reason;
  }
}

/** @param {string} url @param {RequestInit} options */
async function send(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw options.signal?.aborted ? error : new Error(SERVER_UNREACHABLE);
  });
  document.querySelectorAll(".message.unreachable").forEach((message) => message.remove());
  if (response.ok) return response;
  const [field, text] = [response.headers.get("Sitegraph-Field"), await response.text()];
  const line = Number(response.headers.get("Sitegraph-Line"));
  throw Object.assign(field ? new FieldError(field, text) : new Error(text), { line });
}

/**
 * Polls until the answer is ready, and meanwhile tells `onWait` what the server is doing.
 * @param {string} path @param {Fields} fields @param {(activity: string) => void} onWait
 */
async function get(path, fields = {}, onWait = () => {}, signal = screenController.signal) {
  for (;;) {
    const response = await send(apiUrl(path, fields), { signal });
    const body = await response.json();
    if (response.status !== 202) return body;
    onWait(body.activity);
  }
}

/**
 * A table made from a store.
 * @param {string} store @param {string} what @param {Fields} fields
 * @param {(activity: string) => void} [onWait] @returns {Promise<Row[]>}
 */
async function rowsOf(store, what, fields = {}, onWait) {
  return (await get("site", { limit: MAX_ROWS, ...fields, store, what }, onWait)).rows;
}

/** @param {string} path @param {Record<string, string | undefined>} fields */
async function post(path, fields = {}) {
  return (await send(apiUrl(path, {}), { method: "POST", body: JSON.stringify(fields) })).json();
}

/**
 * @param {string} path @param {Fields} fields @param {File} file
 * @param {(share: number) => void} onProgress @returns {Promise<Row>}
 */
function upload(path, fields, file, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", apiUrl(path, { ...fields, name: file.name }));
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onerror = () => reject(new Error("The upload broke off."));
    request.onload = () =>
      request.status === 200
        ? resolve(JSON.parse(request.responseText))
        : reject(new Error(request.responseText));
    request.send(file);
  });
}

/**
 * Has the server make a file, and then hands it to the browser to save.
 * @param {string} name @param {string} path @param {Fields} fields
 * @returns {Promise<string[]>} What the user should know about the file.
 */
async function download(name, path, fields) {
  const { signal } = new AbortController(); // It outlives the screen.
  const isReady = path !== "site"; // Only what is made from a store takes time.
  const { notes = [] } = isReady ? {} : await get(path, { ...fields, peek: 1 }, undefined, signal);
  h("a", { href: apiUrl(path, fields), download: name }).click();
  return notes;
}

/**
 * Calls `work` now, and again after each pause, until it gives false or the screen is left.
 * @param {number} milliseconds @param {() => Promise<boolean | void>} work
 */
async function repeat(milliseconds, work) {
  const { signal } = screenController;
  while (!signal.aborted) {
    const start = performance.now();
    if ((await work()) === false) return;
    // A long table costs the server more, so it is asked for less often.
    const pause = Math.min(Math.max(milliseconds, 5 * (performance.now() - start)), 10_000);
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) await new Promise(requestAnimationFrame); // Until the tab is shown again.
  }
}
