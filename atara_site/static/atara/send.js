// Sends a form with `data-send` without leaving the page, so that a failure loses nothing and can be repeated.
// The attribute names the part of the page that the site's answer replaces. The form then hears `answered` or `finished`.
const SLOW_MS = 2000;
const PATIENCE_MS = 12000;

const notice = document.querySelector("[data-sending]");
const again = notice.querySelector("button");
let underWay = null;
let latest = null;

function tell(state) {
  notice.hidden = !state;
  notice.querySelector("p").textContent = notice.dataset[state] ?? "";
  again.hidden = state !== "failed";
}

function take(form, response, html) {
  if (response.status === 204) {
    form.dispatchEvent(new Event("finished"));
    location.assign(response.headers.get("Location"));
    return null;
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  const part = form.dataset.send && !response.redirected && page.getElementById(form.dataset.send);
  if (!part) return response.redirected || response.status === 403 ? "refused" : "failed";
  document.getElementById(form.dataset.send).replaceWith(part);
  form.dispatchEvent(new CustomEvent("answered", { detail: page }));
  part.focus({ preventScroll: true });
  part.scrollIntoView();
  return null;
}

async function send(form, body) {
  const request = (underWay = new AbortController());
  latest = { form, body };
  const timers = [setTimeout(tell, SLOW_MS, "slow"), setTimeout(() => request.abort(), PATIENCE_MS)];
  tell(null);
  form.setAttribute("aria-busy", "true");
  let state = "failed";
  try {
    const headers = { "X-Requested-With": "fetch" };
    const response = await fetch(form.action, { method: "POST", body, headers, signal: request.signal });
    const html = await response.text();
    state = latest ? take(form, response, html) : null;
  } catch (error) {
    console.warn(error);
  }
  timers.forEach(clearTimeout);
  form.removeAttribute("aria-busy");
  underWay = null;
  tell(latest && state);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-send]") || event.defaultPrevented) return;
  event.preventDefault();
  if (underWay) return;
  const body = new FormData(form);
  if (event.submitter?.name) body.set(event.submitter.name, event.submitter.value);
  send(form, body);
});

// Once a form has been changed, neither what was sent nor the answer to it may overwrite the change.
document.addEventListener("input", (event) => {
  if (!latest?.form.contains(event.target)) return;
  latest = null;
  underWay?.abort();
  tell(null);
});

again.addEventListener("click", () => send(latest.form, latest.body));
