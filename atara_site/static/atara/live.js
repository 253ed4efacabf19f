// A live part is an element with `data-live` that polls with htmx; the server answers 204 while nothing has changed.
const PATIENCE_MS = 10000;
const FOCUSABLE = "a[href], button, summary, input, select, textarea, [tabindex]";

const isLive = (event) => event.detail.requestConfig?.elt.matches("[data-live]");
const all = (selector) => [...document.querySelectorAll(selector)];

function showContact(lost) {
  document.documentElement.toggleAttribute("data-offline", lost);
  for (const notice of all("[data-offline-notice]")) notice.hidden = !lost;
}

/** Notes what a reader has scrolled, opened and focused, and returns a function that puts it back. */
function bookmark() {
  const scrolled = all("[data-keep-scroll]").map((box) => [box.id, box.scrollLeft, box.scrollTop]);
  const opened = all("details[id]").map((details) => [details.id, details.open]);
  const active = document.activeElement;
  const likeActive = () => all(FOCUSABLE).filter(
    (other) => other.tagName === active.tagName && other.id === active.id && other.href === active.href,
  );
  const place = likeActive().indexOf(active);

  return () => {
    for (const [id, open] of opened) document.getElementById(id)?.toggleAttribute("open", open);
    const boxes = all("[data-keep-scroll]");
    scrolled.forEach(([id, left, top], index) => (id ? document.getElementById(id) : boxes[index])?.scrollTo(left, top));
    if (!active.isConnected) likeActive()[place]?.focus({ preventScroll: true });
  };
}

let restore = null;

document.addEventListener("htmx:configRequest", (event) => {
  if (event.detail.elt.matches("[data-live]")) event.detail.timeout = PATIENCE_MS;
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (!isLive(event) || !event.detail.shouldSwap) return;
  const asked = new URL(event.detail.pathInfo.finalRequestPath, location.href);
  if (new URL(event.detail.xhr.responseURL).pathname === asked.pathname) {
    restore = bookmark();
  } else {
    // The poll was sent on to another page, such as signing in, which must not land inside this one.
    event.detail.shouldSwap = false;
    location.reload();
  }
});

document.addEventListener("htmx:afterSwap", () => {
  restore?.();
  restore = null;
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (isLive(event)) showContact(!event.detail.successful);
});
