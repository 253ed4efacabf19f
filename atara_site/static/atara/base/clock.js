// <live-clock until> counts down, and <live-clock since> counts minutes, by the site's time: a phone's own may be wrong.
// What it shows is in its shadow, where an update of the page cannot put the server's plain text back.
const SLACK_MS = 2000;

let ahead = document.querySelector("meta[name=site-time]").content * 1000 - Date.now();

// A page that was long in coming, or a clock that is set meanwhile, shows in the time that each poll is answered with.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const told = Date.parse(detail.xhr?.getResponseHeader("Date")) + 500 - Date.now();
  if (Math.abs(told - ahead) > SLACK_MS) ahead = told;
});

const twoDigits = (number) => String(number).padStart(2, "0");

class LiveClock extends HTMLElement {
  face = this.attachShadow({ mode: "open" }).appendChild(document.createElement("span"));

  connectedCallback() {
    this.show();
    this.timer = setInterval(() => this.show(), 250);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  show() {
    const now = (Date.now() + ahead) / 1000;
    const left = Math.ceil(this.getAttribute("until") - now);
    let text = `${Math.max(Math.floor((now - this.getAttribute("since")) / 60), 0)} ${this.getAttribute("unit")}`;
    if (this.hasAttribute("until")) {
      text = left > 0 ? `${Math.floor(left / 60)}:${twoDigits(left % 60)}` : this.getAttribute("over");
      this.face.setAttribute("part", left > 0 ? "face" : "face over");
    }
    if (this.face.textContent !== text) this.face.textContent = text;
  }
}

customElements.define("live-clock", LiveClock);
