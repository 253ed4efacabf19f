// The board's sentences. The page carries them in the reader's language, from `games/board/browser_wording.py`.
let sentences = null;

export function fill(templates, name, values = {}) {
  return templates[name].replace(/%\((\w+)\)s/g, (_, key) => (key === "side" ? templates[values.side] : values[key]));
}

export function say(name, values) {
  sentences ??= JSON.parse(document.getElementById("board-wording").textContent);
  return fill(sentences, name, values);
}
