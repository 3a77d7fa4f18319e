// Runs in each page before its own scripts, and tells the crawler when the page has settled.
//
// The page's timers run on a virtual clock, which moves only while nothing else is under way. So a
// late timer costs no time, and what the page shows does not depend on the speed of the machine.
(() => {
  "use strict";

  const TIMER_HORIZON = 5000; // Timers that are due later than this never fire.
  const TIME_SLICE = 250; // After each, the crawler looks for scripts that are still loading.
  const FRAME = 16;
  const MOST_FRAMES = 60; // An animation would ask for them for ever.
  const MOST_SCROLLS = 30;
  const TIME_AFTER_SCROLL = 1000;

  // The page may replace any of these.
  const { Promise, MutationObserver, IntersectionObserver } = globalThis;
  const { navigation, scheduler } = /** @type {any} */ (globalThis); // TypeScript knows neither.
  const postTask = scheduler.postTask.bind(scheduler);
  const realFrame = requestAnimationFrame.bind(window);

  /**
   * Replaces a method by `around(callOriginal, self, args)`.
   * @param {any} owner
   * @param {string} name
   * @param {(call: () => any, self: any, args: any[]) => any} around
   */
  function wrap(owner, name, around) {
    if (typeof owner?.[name] !== "function") return;
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, args) =>
        around(() => Reflect.apply(original, self, args), self, args),
    });
  }

  // Work under way

  let activity = 0; // Counts signs of life.
  /** @type {Set<Promise<unknown>>} */
  const pending = new Set();

  /** @param {Promise<unknown>} promise */
  function track(promise) {
    const end = () => {
      activity++;
      pending.delete(ended);
    };
    const ended = promise.then(end, end);
    pending.add(ended);
    return promise;
  }

  /** @param {EventTarget} target @param {string[]} types */
  function trackUntil(target, ...types) {
    track(new Promise((end) => types.forEach((type) => target.addEventListener(type, end))));
  }

  const BODY_READERS = ["arrayBuffer", "blob", "bytes", "formData", "json", "text"];
  /** @type {[unknown, string[]][]} */
  const ASYNCHRONOUS = [
    [Response.prototype, BODY_READERS],
    [Blob.prototype, BODY_READERS],
    [WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
    [globalThis.SubtleCrypto?.prototype, ["decrypt", "digest", "importKey", "verify"]],
    [globalThis.CacheStorage?.prototype, ["match", "open"]],
    [globalThis.Cache?.prototype, ["match", "put"]],
  ];
  for (const [owner, names] of ASYNCHRONOUS)
    for (const name of names) wrap(owner, name, (call) => track(call()));

  wrap(window, "fetch", (call, _, [request, options]) =>
    options?.keepalive || request?.keepalive ? new Promise(() => {}) : track(call()),
  );
  wrap(XMLHttpRequest.prototype, "send", (call, request) => {
    call();
    if (request.readyState !== XMLHttpRequest.DONE) trackUntil(request, "loadend");
  });

  // A stream that the page has made itself may never end, so the wait for a chunk is short.
  const realTimeout = setTimeout.bind(window);
  wrap(ReadableStreamDefaultReader.prototype, "read", (call) => {
    const chunk = call();
    track(Promise.race([chunk, new Promise((end) => realTimeout(end, 50))]));
    return chunk;
  });

  /** @type {Set<string>} */
  const databases = new Set();
  wrap(IDBFactory.prototype, "open", (call, _, [name]) => {
    const request = call();
    databases.add(name);
    trackUntil(request, "success", "error", "blocked");
    return request;
  });
  wrap(IDBDatabase.prototype, "transaction", (call) => {
    const transaction = call();
    trackUntil(transaction, "complete", "abort");
    return transaction;
  });

  // React renders in slices, and posts itself a message for each.
  wrap(MessagePort.prototype, "postMessage", (call) => (activity++, call()));

  const changes = new MutationObserver(() => activity++);
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [];
  /** @param {Document | ShadowRoot} root */
  function watch(root) {
    roots.push(root);
    changes.observe(root, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ["href"],
    });
  }
  watch(document);
  wrap(Element.prototype, "attachShadow", (call) => {
    const root = call();
    watch(root);
    return root;
  });

  /** Waits until no request is under way and the event loop has run out of tasks. */
  async function quiet() {
    for (let seen = -1; seen !== activity || pending.size > 0;) {
      await Promise.all(pending);
      seen = activity;
      await postTask(() => {}, { priority: "background" });
    }
  }

  // The virtual clock

  /** @typedef {{due: number, run: () => void, interval?: number}} Timer */
  /** @type {Map<number, Timer>} */
  const timers = new Map();
  let now = 0;
  let horizon = TIMER_HORIZON;
  let lastTimer = 0;
  let frames = 0;

  /** @param {() => void} run @param {unknown} delay @param {boolean} repeats */
  function addTimer(run, delay, repeats = false) {
    const wait = Math.max(Number(delay) || 0, repeats ? FRAME : 1);
    timers.set(++lastTimer, { due: now + wait, run, interval: repeats ? wait : undefined });
    return lastTimer;
  }

  for (const name of ["setTimeout", "setInterval"])
    wrap(window, name, (_, __, [handler, delay, ...args]) => {
      const run = typeof handler === "function" ? handler : new Function(handler);
      return addTimer(() => run.apply(window, args), delay, name === "setInterval");
    });
  wrap(window, "requestAnimationFrame", (_, __, [run]) =>
    addTimer(() => run(performance.now()), ++frames > MOST_FRAMES ? 16 * FRAME : FRAME),
  );
  wrap(window, "requestIdleCallback", (_, __, [run]) =>
    addTimer(() => run({ didTimeout: false, timeRemaining: () => 50 }), 1),
  );
  for (const name of [
    "clearTimeout",
    "clearInterval",
    "cancelAnimationFrame",
    "cancelIdleCallback",
  ])
    wrap(window, name, (_, __, [id]) => void timers.delete(Number(id)));
  wrap(Date, "now", (call) => call() + now);
  wrap(Performance.prototype, "now", (call) => call() + now);

  function nextTimer() {
    let next;
    for (const entry of timers) if (entry[1].due < (next?.[1].due ?? horizon + 1)) next = entry;
    return next;
  }

  async function runTimeSlice() {
    const end = (nextTimer()?.[1].due ?? now) + TIME_SLICE;
    for (let next; (next = nextTimer()) && next[1].due <= end; await quiet()) {
      const [id, timer] = next;
      now = Math.max(now, timer.due);
      if (timer.interval) timer.due = now + timer.interval;
      else timers.delete(id);
      try {
        timer.run();
      } catch (error) {
        reportError(error);
      }
    }
  }

  // Scrolling

  /** @type {Map<IntersectionObserver, Set<Element>>} */
  const observed = new Map();
  /** @type {Set<EventTarget>} */
  const scrolled = new Set();

  // With this margin all of the page is in view. Links are observed only to prefetch their targets.
  window.IntersectionObserver = class extends IntersectionObserver {
    /** @param {IntersectionObserverCallback} callback @param {IntersectionObserverInit} [options] */
    constructor(callback, options) {
      super(callback, { ...options, rootMargin: "1000000px" });
      observed.set(this, new Set());
    }
    /** @param {Element} element */
    observe(element) {
      if (element.localName === "a" || element.localName === "img") return;
      observed.get(this)?.add(element);
      super.observe(element);
    }
    /** @param {Element} element */
    unobserve(element) {
      observed.get(this)?.delete(element);
      super.unobserve(element);
    }
    disconnect() {
      observed.get(this)?.clear();
      super.disconnect();
    }
  };
  // A framework that delegates events listens in the capture phase, whether or not the page cares.
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type, , options]) => {
    if (type === "scroll" && options !== true && !options?.capture) scrolled.add(target ?? window);
    return call();
  });

  /** Returns whether anything on the page would notice. */
  async function scrollToEnd() {
    let isNoticed = window.onscroll !== null && (scrolled.add(window), true);
    for (const target of scrolled) {
      const box = target instanceof Element ? target : document.scrollingElement;
      box?.scrollTo({ top: box.scrollHeight, behavior: "instant" });
      (target instanceof Element ? target : document).dispatchEvent(
        new Event("scroll", { bubbles: !(target instanceof Element) }),
      );
      isNoticed = true;
    }
    const watching = [...observed].flatMap(([observer, elements]) =>
      [...elements]
        .filter((element) => element.isConnected)
        .map((element) => ({ observer, element })),
    );
    for (const { observer, element } of watching) {
      observer.unobserve(element);
      observer.observe(element);
    }
    if (watching.length > 0) await new Promise(realFrame);
    return isNoticed || watching.length > 0;
  }

  function countLinks() {
    const links = roots.flatMap((root) => [...root.querySelectorAll("a[href]")]);
    return new Set(links.map((link) => link.getAttribute("href"))).size;
  }

  // A first-time visitor who does not linger

  for (const name of ["localStorage", "sessionStorage"]) Reflect.get(window, name).clear();
  for (const name of [
    "RTCPeerConnection",
    "webkitRTCPeerConnection",
    "WebTransport",
    "SharedWorker",
  ])
    Reflect.deleteProperty(window, name);
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  wrap(Navigator.prototype, "sendBeacon", () => true);

  let redirect = "";
  /** @type {(value?: unknown) => void} */
  let stopWaiting = () => {};
  const loaded = new Promise((end) => {
    stopWaiting = end;
    addEventListener("load", end);
    // On a page that runs no script, the browser runs this one only when the crawler first asks.
    if (document.readyState === "complete") end(undefined);
  });
  navigation.addEventListener("navigate", (/** @type {any} */ event) => {
    const { url, sameDocument } = event.destination;
    if (sameDocument) return;
    event.preventDefault();
    const isRefresh = document.querySelector("meta[http-equiv=refresh i]");
    if (isRefresh || event.downloadRequest !== null || !url.startsWith("http")) return;
    if (url.split("#")[0] !== location.href.split("#")[0]) redirect ||= url;
    if (redirect) stopWaiting();
  });

  /** @param {number} mostBytes */
  function serialise(mostBytes) {
    for (const root of roots) root.querySelectorAll("noscript").forEach((node) => node.remove());
    const shadowRoots = roots.filter((root) => root instanceof ShadowRoot);
    const html = document.documentElement;
    const tags = /** @type {Element} */ (html.cloneNode(false)).outerHTML;
    const content = html.getHTML({ serializableShadowRoots: true, shadowRoots });
    const source = `<!DOCTYPE html>${tags.slice(0, tags.lastIndexOf("<"))}${content}</html>`;
    return source.length > mostBytes ? "" : source.replaceAll("\0", "").toWellFormed();
  }

  let address = ""; // Before any scrolling, which some pages reflect in it.
  let scrolls = 0;
  let linksBeforeScroll = -1;

  /** Takes a step. Returns null if there may be more to come. @param {number} mostBytes */
  async function settle(mostBytes) {
    await loaded;
    if (!redirect) await quiet();
    const hasState = document.cookie !== "" || databases.size > 0;
    if (redirect && scrolls === 0) return { redirect, hasState };
    if (nextTimer()) return runTimeSlice().then(() => null);
    address ||= location.href;
    const links = countLinks();
    if (links > linksBeforeScroll && scrolls < MOST_SCROLLS && (await scrollToEnd())) {
      scrolls++;
      linksBeforeScroll = links;
      horizon = Math.max(horizon, now + TIME_AFTER_SCROLL);
      return null;
    }
    return { html: serialise(mostBytes), address, hasState };
  }
  Object.defineProperty(window, "__sitegraphSettle", { value: settle });
})();
