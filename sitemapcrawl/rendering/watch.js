// Runs before a page's own scripts, and tells when they have nothing left to do.
// It goes by what is pending, not by the clock, so a busy machine only makes it wait longer.
(() => {
  if (window !== top) return;
  try { localStorage.clear(); sessionStorage.clear(); window.name = ""; } catch {}

  const QUIET = 40, SHORT_TIMER = 600, TIMERS_AWAITED = 1500, MOST_SCREENS = 12, MOST_GROWTHS = 2;
  const { setTimeout, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
  const timers = new Set(), roots = [];
  let pending = 0, events = 0;

  const observer = new MutationObserver(() => events++);
  const observe = node => observer.observe(node, { childList: true, subtree: true, characterData: true });
  observe(document);

  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    roots.push(root);
    observe(root);
    return root;
  };

  const done = () => { pending--; events++; };
  for (const [owner, name] of [[window, "fetch"], ...["json", "text", "arrayBuffer", "blob"].map(n => [Response.prototype, n])]) {
    const original = owner[name];
    owner[name] = function (...values) {
      pending++;
      return original.apply(this, values).finally(done);
    };
  }
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (...values) {
    send.apply(this, values);
    if (this.readyState !== XMLHttpRequest.DONE) {
      pending++;
      this.addEventListener("loadend", done, { once: true });
    }
  };

  // A timer is awaited if it is short, and not just the latest in a long chain of them.
  let waitedInChain = 0;
  window.setTimeout = (work, delay, ...values) => {
    const waited = waitedInChain + Math.max(4, +delay || 0);
    if (typeof work !== "function") return setTimeout(work, delay, ...values);
    const id = setTimeout(() => {
      timers.delete(id);
      waitedInChain = waited;
      try { work.apply(window, values); } finally { waitedInChain = 0; }
    }, delay);
    if (!(delay > SHORT_TIMER) && waited <= TIMERS_AWAITED) timers.add(id);
    return id;
  };
  window.clearTimeout = id => { timers.delete(id); clearTimeout(id); };

  const sleep = time => new Promise(resolve => setTimeout(resolve, time));
  const frame = () => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  const idle = () => new Promise(resolve => requestIdleCallback(resolve, { timeout: 1000 }));

  async function quiet(deadline) {
    while (performance.now() < deadline) {
      const seen = events;
      await sleep(QUIET);
      if (pending || timers.size || seen !== events || document.readyState !== "complete") continue;
      await frame();
      await idle();
      if (!pending && !timers.size && seen === events) return true;
    }
    return false;
  }

  // Shows each screen once, so that what loads on coming into view does. An endless feed is followed a little way.
  async function scroll(deadline) {
    const page = document.scrollingElement;
    for (let growths = 0, top = 0; page && growths <= MOST_GROWTHS && top + innerHeight < page.scrollHeight; growths++) {
      const height = page.scrollHeight, step = Math.max(innerHeight, (height - top) / MOST_SCREENS);
      while (top + innerHeight < height) {
        top = Math.min(top + step, height - innerHeight);
        scrollTo({ top, behavior: "instant" });
        await frame();
      }
      await quiet(deadline);
    }
  }

  function html() {
    const root = document.documentElement;
    if (!root) return "";
    const inner = root.getHTML ? root.getHTML({ serializableShadowRoots: true, shadowRoots: roots }) : root.innerHTML;
    return `<!doctype html>${root.cloneNode().outerHTML.replace(/<\/html>$/, "")}${inner}`;
  }

  let scrolled = false;
  Object.defineProperty(window, "__sitemapcrawl", { value: {
    async read({ within, selector }) {
      const deadline = performance.now() + within;
      while (selector && !document.querySelector(selector) && performance.now() < deadline) await sleep(QUIET);
      const isQuiet = await quiet(deadline), url = location.href, top = scrollY;
      await scroll(deadline);
      scrolled ||= scrollY !== top;
      return { isQuiet, url: scrolled ? null : url, html: html() };  // a feed may rewrite the URL as it is scrolled
    },
    // So that it does nothing while the tab waits for its next page.
    freeze() {
      for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id);
      window.setTimeout = window.setInterval = () => 0;
      observer.disconnect();
    },
  } });
})();
