// A form sent by keyboard often brings its own page back. The focus then goes on from there, not from the masthead.
const KEY = "atara pressed";
const nameOf = (button) => button.id || [button.form?.getAttribute("id"), button.name, button.value, button.textContent].join(" ");
let byKeyboard = false;

function whereNext(pressed) {
  const main = document.querySelector("main");
  // The site's answer is at the top of the page, and must be seen.
  const again = !main.querySelector(":scope > .notice") && [...main.querySelectorAll("button")].find((button) => nameOf(button) === pressed);
  return main.querySelector('[aria-invalid="true"]') || again || main;
}

for (const type of ["keydown", "pointerdown"]) window.addEventListener(type, () => (byKeyboard = type === "keydown"), { capture: true });

try {
  const { path, pressed } = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  sessionStorage.removeItem(KEY);
  window.addEventListener("submit", ({ submitter, defaultPrevented }) => {
    if (byKeyboard && submitter && !defaultPrevented) sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, pressed: nameOf(submitter) }));
  });
  if (path === location.pathname && !location.hash && !document.querySelector("[autofocus]")) {
    const next = whereNext(pressed);
    next.focus({ preventScroll: next.matches("main") });
  }
} catch {
  // Storage is switched off.
}
