// Following what the other helpers enter, and fetching the rows of a folded round when they are wanted.
import { morph } from "../base/morph.js";
import { applySearch, openedBySearch, searchBox, searchedWords } from "./search.js";
import { steadily } from "./steady.js";

const desk = document.getElementById("desk");
const poller = document.getElementById("poller");

const search = () => searchedWords().join(" ");
const isFolded = (round) => round.hasAttribute("data-folded");
const inPlay = () => [...desk.querySelectorAll("[data-in-play]")];
const openRounds = () => [...desk.querySelectorAll("[data-round][open]")].filter((round) => !openedBySearch.has(round));

function lacksRows() {
  if (!desk.querySelector("[data-folded]")) return false;
  return search() !== desk.dataset.searchedFor || openRounds().some(isFolded);
}

export const update = () => htmx.trigger(poller, "refresh");

poller.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  parameters.v = lacksRows() ? "" : desk.dataset.version;
  parameters.q = search();
  parameters.open = openRounds().map((round) => round.dataset.round);
});

poller.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const fresh = xhr.status === 200 && new DOMParser().parseFromString(xhr.response, "text/html").getElementById("desk");
  if (fresh) {
    steadily(() => {
      const wereInPlay = inPlay();
      morph(desk, fresh);
      for (const round of inPlay()) round.open ||= !wereInPlay.includes(round);
      applySearch();
    });
  }
  for (const button of desk.querySelectorAll('[data-state="saved"]')) delete button.dataset.state;
});

const fetchRows = () => lacksRows() && update();
searchBox.addEventListener("input", fetchRows);
desk.addEventListener("toggle", fetchRows, { capture: true });

// A link to the round that the address already names would only scroll, and its rows may have been folded since.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);
