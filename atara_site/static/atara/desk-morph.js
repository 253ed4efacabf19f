// Bringing a part of the page up to date in place, so that focus, typing and scrolling survive.

/** What the person at the desk has done to an element, of which the server knows nothing. */
const OWN_ATTRIBUTES = new Set(["open", "data-state"]);

const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (fresh.hasAttribute("data-in-play") && !old.hasAttribute("data-in-play")) old.open = true;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((candidate) => alike(candidate, child));
    if (index < 0) return child;
    const [kept] = spare.splice(index, 1);
    morph(kept, child);
    return kept;
  });
  for (const child of spare) child.remove();
  // Moving an element takes the focus from it, so the others are arranged around the one that has it.
  const fixed = wanted.findIndex((child) => child.contains(document.activeElement));
  for (let index = fixed - 1; index >= 0; index--) {
    if (wanted[index].nextSibling !== wanted[index + 1]) wanted[index + 1].before(wanted[index]);
  }
  for (let index = fixed + 1; index < wanted.length; index++) {
    const place = index ? wanted[index - 1].nextSibling : old.firstChild;
    if (place !== wanted[index]) old.insertBefore(wanted[index], place);
  }
}
