// What is typed into a form with `data-draft` stays in the browser until the site says that it is stored.
import { isChanged } from "../base/changes.js";

const PREFIX = "atara draft ";
export const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const DRAFTED = "textarea[name], select[name], input[name]:not([type=hidden], [type=file]), [data-drafted]";

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const property = (field) => (isTicked(field) ? "checked" : "value");

/** On slow wifi somebody may start before this script arrives. Their entry stands, and a text keeps its draft above it. */
function merged(field, drafted) {
  if (!isChanged(field)) return drafted;
  return field.type === "textarea" && !field.value.includes(drafted) ? `${drafted}\n\n${field.value}` : field[property(field)];
}

/** Storage may be full, switched off or hold anything. The form must work all the same. */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const forgetDraft = (name) => withStorage((storage) => storage.removeItem(PREFIX + name));

function forgetOldDrafts(storage) {
  for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
    if (JSON.parse(storage.getItem(key)).at < Date.now() - KEPT_MS) storage.removeItem(key);
  }
}

/** `isSpent` says of a draft's values that they are not worth bringing back. */
export function keepDraft(form, isSpent = () => false) {
  const key = PREFIX + form.dataset.draft;
  const fields = () => [...form.querySelectorAll(DRAFTED)];

  function save() {
    const values = Object.fromEntries(fields().map((field) => [nameOf(field), field[property(field)]]));
    const saved = withStorage((storage) => storage.setItem(key, JSON.stringify({ at: Date.now(), values })) ?? true);
    form.toggleAttribute("data-unsaved", !saved);
  }

  function forget() {
    forgetDraft(form.dataset.draft);
    form.removeAttribute("data-unsaved");
  }

  function restore() {
    const values = withStorage((storage) => JSON.parse(storage.getItem(key)).values) ?? {};
    if (isSpent(values)) return forget();
    const changed = fields()
      .filter((field) => nameOf(field) in values)
      .map((field) => [field, merged(field, values[nameOf(field)])])
      .filter(([field, value]) => field[property(field)] !== value);
    for (const [field, value] of changed) field[property(field)] = value;
    for (const [field] of changed) field.dispatchEvent(new Event("input", { bubbles: true }));
    if (changed.length) form.querySelector("[data-restored]")?.removeAttribute("hidden");
  }

  document.documentElement.classList.add("drafting");
  withStorage(forgetOldDrafts);
  if (!form.matches("[data-sent]")) restore();
  if (form.matches("[data-sent]") || form.querySelector("textarea")?.value) save();
  form.addEventListener("input", save);
  form.addEventListener("answered", save);
  form.addEventListener("changed", save);
  form.addEventListener("finished", forget);
  window.addEventListener("beforeunload", (event) => {
    if (form.matches("[data-unsaved]")) event.preventDefault();
  });
}
