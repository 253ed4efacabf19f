// A finished record that the site has not acknowledged waits here, beside its draft, until it can be sent.
import { forgetDraft, withStorage } from "./drafts.js";

const PREFIX = "atara waiting ";
const { sender, token } = document.querySelector("[data-sending]").dataset;

export function keepWaiting(form, body) {
  const fields = [...body].filter(([name, value]) => typeof value === "string" && name !== "csrfmiddlewaretoken");
  const entry = { sender, draft: form.dataset.draft, action: form.action, title: form.dataset.title, fields };
  withStorage((storage) => storage.setItem(PREFIX + entry.draft, JSON.stringify(entry)));
}

export function stopWaiting(draft) {
  withStorage((storage) => storage.removeItem(PREFIX + draft));
}

export function delivered(draft) {
  stopWaiting(draft);
  forgetDraft(draft);
}

/** Each with its `body`. On a shared phone, nobody sends what somebody else wrote. */
export function waiting() {
  const entries = withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX)).map((key) => JSON.parse(storage.getItem(key))));
  return (entries ?? []).filter((entry) => entry?.sender === sender).map((entry) => {
    const body = new FormData();
    for (const [name, value] of [...entry.fields, ["csrfmiddlewaretoken", token]]) body.append(name, value);
    return { ...entry, body };
  });
}
