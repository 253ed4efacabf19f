// The desk's search box: every word must be in a row, whatever its accents, and a number must be the whole table number.
const words = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const openedBySearch = new Set();
export const searchBox = document.getElementById("search");
export const searchedWords = () => words(searchBox.value);

export function applySearch() {
  const wanted = searchedWords();
  const rows = [...document.querySelectorAll("#desk [data-search]")];
  for (const row of rows) {
    const own = words(row.dataset.search);
    row.hidden = !wanted.every((word) => (/^\d+$/.test(word) ? own.includes(word) : own.some((each) => each.includes(word))));
  }
  for (const list of document.querySelectorAll("[data-searched]")) {
    list.hidden = wanted.length > 0 && !list.querySelector("[data-search]:not([hidden])");
    // Finished rounds stay shut, or they would bury the match in play and the player's own row.
    if (wanted.length && !list.open && list.dataset.searched === "opens") {
      list.open = true;
      openedBySearch.add(list);
    } else if (!wanted.length && openedBySearch.delete(list)) {
      list.open = false;
    }
  }
  document.getElementById("not-found").hidden = !wanted.length || rows.some((row) => !row.hidden);
  document.body.classList.toggle("searching", wanted.length > 0);
}

/** Lets a keyboard type the next name straight away. A phone would cover the list with its own. */
export function readyForNext() {
  if (searchBox.value && matchMedia("(pointer: fine)").matches) {
    searchBox.focus({ preventScroll: true });
    searchBox.select();
  }
}

searchBox.addEventListener("input", () => {
  applySearch();
  const first = document.getElementById("first");
  if (first.getBoundingClientRect().top < 0) first.scrollIntoView();
});
searchBox.addEventListener("focus", () => searchBox.select());
searchBox.addEventListener("keydown", (event) => {
  const found = document.querySelectorAll(".entry-row:not([hidden])");
  if (event.key !== "Enter" || !searchBox.value || found.length !== 1) return;
  found[0].querySelector("[data-check-in]")?.click();
});

// A link to a table has to find it on show.
document.addEventListener("click", (event) => {
  const link = event.target.closest('#desk a[href^="#"]');
  if (!link) return;
  searchBox.value = "";
  applySearch();
  document.getElementById(link.hash.slice(1))?.closest("details")?.setAttribute("open", "");
});

// On slow wifi somebody may have begun to type before this script arrived.
applySearch();
