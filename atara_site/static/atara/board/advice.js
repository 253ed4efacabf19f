// Asks the site what only it knows about a typed record: its warnings, and repairs for a fault. The board never waits for it.
const TYPING_MS = 350;
const PATIENCE_MS = 8000;

let timer = null;
let underWay = null;

export function forgetAdvice() {
  clearTimeout(timer);
  underWay?.abort();
}

/** `show` gets the answer as HTML, unless there is none or the question is forgotten first. */
export function askAdvice(url, fields, show) {
  forgetAdvice();
  timer = setTimeout(async () => {
    const request = (underWay = new AbortController());
    setTimeout(() => request.abort(), PATIENCE_MS);
    const answer = await fetch(url, { method: "POST", body: new URLSearchParams(fields), signal: request.signal })
      .then((response) => response.json())
      .catch(() => null);
    if (answer?.html !== undefined && !request.signal.aborted) show(answer.html);
  }, TYPING_MS);
}
