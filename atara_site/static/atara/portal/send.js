// Sends a form with `data-send` without leaving the page, so that a failure loses nothing and can be repeated.
// The attribute names the part of the page that the site's answer replaces. The form then hears `answered` or `finished`.
// What a button with `data-waits` sends is kept in the outbox, and sent again by itself until the site answers.
import "../base/safari-15.js";
import { delivered, keepWaiting, stopWaiting, waiting } from "./outbox.js";

export const RETRY_MS = 5000;
const SLOW_MS = 2000;
export const PATIENCE_MS = 12000;

const notice = document.querySelector("[data-sending]");
const again = notice.querySelector("button");
let underWay = null;
let latest = null;
let retry = null;
// The drafts of other pages that are on their way.
const elsewhere = new Set();
let retryElsewhere = null;

/** `cause` is the site's own account of a failure, such as a full disk. */
function tell(state, cause) {
  notice.hidden = !state;
  document.body.classList.toggle("is-sending", Boolean(state));
  notice.querySelector("p").textContent = cause ?? notice.dataset[state] ?? "";
  again.hidden = !["failed", "waiting"].includes(state);
}

function take(form, response, html) {
  if (response.status === 204) {
    stopWaiting(form.dataset.draft);
    form.dispatchEvent(new Event("finished"));
    location.assign(response.headers.get("Location"));
    return "leaving";
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  const part = form.dataset.send && !response.redirected && page.getElementById(form.dataset.send);
  if (!part) return response.redirected || response.status === 403 ? "refused" : "failed";
  document.getElementById(form.dataset.send).replaceWith(part);
  stopWaiting(form.dataset.draft);
  form.dispatchEvent(new CustomEvent("answered", { detail: page }));
  (part.querySelector("[data-likeliest]") ?? part).focus({ preventScroll: true });
  part.scrollIntoView();
  return null;
}

export const post = (url, body, signal) => fetch(url, { method: "POST", body, headers: { "X-Requested-With": "fetch" }, signal });

async function send({ form, body, waits }, quietly = false) {
  if (underWay) return;
  const request = (underWay = new AbortController());
  latest = { form, body, waits };
  const timers = [setTimeout(() => quietly || tell("slow"), SLOW_MS), setTimeout(() => request.abort(), PATIENCE_MS)];
  clearTimeout(retry);
  if (!quietly) tell(null);
  form.setAttribute("aria-busy", "true");
  let state = "failed";
  let cause;
  try {
    const response = await post(form.action, body, request.signal);
    const text = await response.text();
    if (response.headers.get("Content-Type")?.includes("json")) cause = JSON.parse(text).message;
    else state = latest ? take(form, response, text) : null;
  } catch (error) {
    console.warn(error);
  }
  timers.forEach(clearTimeout);
  underWay = null;
  // The form stays busy until the next page has come, or for long enough to suppose that it will not.
  if (state === "leaving") {
    setTimeout(() => form.removeAttribute("aria-busy"), PATIENCE_MS);
    state = null;
  } else {
    form.removeAttribute("aria-busy");
  }
  if (latest && waits && state === "failed") {
    state = "waiting";
    retry = setTimeout(sendIfWaiting, RETRY_MS);
  } else if (latest) {
    latest.waits = false;
  }
  tell(latest && state, cause);
}

function sendIfWaiting() {
  if (latest?.waits) send(latest, true);
}

/** For a record whose own page is no longer open. */
async function sendFromElsewhere({ action, body, draft, title }) {
  if (elsewhere.has(draft)) return;
  elsewhere.add(draft);
  const request = new AbortController();
  setTimeout(() => request.abort(), PATIENCE_MS);
  const response = await post(action, body, request.signal).catch(() => null);
  elsewhere.delete(draft);
  if (!response || response.status === 429 || response.status >= 500) {
    clearTimeout(retryElsewhere);
    retryElsewhere = setTimeout(sendWhatWaits, RETRY_MS);
    return;
  }
  if (response.redirected || response.status === 403) return;
  const stored = response.status === 204;
  (stored ? delivered : stopWaiting)(draft);
  reportOn({ action, title }, stored, notice.dataset[stored ? "delivered" : "needsLook"]);
}

/** Says at the top of the page what became of something that was waiting. */
export function reportOn({ action, title }, stored, sentence) {
  const line = Object.assign(document.createElement("p"), { className: `notice ${stored ? "success" : "warning"}` });
  line.setAttribute("role", "status");
  line.append(Object.assign(document.createElement("a"), { href: action, textContent: title }), ": ", sentence);
  document.querySelector("main").prepend(line);
}

/** Call it once the page's drafts are restored. */
export function sendWhatWaits() {
  for (const entry of waiting()) {
    const form = [...document.forms].find((each) => each.dataset.draft === entry.draft);
    if (!form) sendFromElsewhere(entry);
    else if (form.dataset.stored.split(" ").includes(entry.body.get("attempt"))) stopWaiting(entry.draft);
    else send({ form, body: entry.body, waits: true }, true);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-send]") || event.defaultPrevented) return;
  event.preventDefault();
  if (underWay || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const [body, button] = [new FormData(form), event.submitter];
  if (button?.name) body.set(button.name, button.value);
  const waits = Boolean(button?.matches("[data-waits]"));
  if (waits) keepWaiting(form, body);
  else stopWaiting(form.dataset.draft);
  send({ form, body, waits });
});

// Once a form has been changed, neither what was sent nor the answer to it may overwrite the change.
document.addEventListener("input", (event) => {
  if (!latest?.form.contains(event.target)) return;
  stopWaiting(latest.form.dataset.draft);
  latest = null;
  underWay?.abort();
  tell(null);
});

again.addEventListener("click", () => send(latest));
window.addEventListener("online", sendWhatWaits);
document.addEventListener("visibilitychange", sendIfWaiting);
