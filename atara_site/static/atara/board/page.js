// The public board stores nothing on the site, so this tab keeps the text across a reload.
const KEY = "atara-board";
const record = document.querySelector('textarea[name="record"]');
const keep = () => sessionStorage.setItem(KEY, record.value);

document.querySelector("[data-check]").hidden = true;
record.addEventListener("input", keep);
document.querySelector("[data-new-game]").addEventListener("click", (event) => {
  event.preventDefault();
  record.value = "";
  record.dispatchEvent(new Event("input", { bubbles: true }));
});

if (location.search) {
  // A link set the board. From here on, a reload should bring back what was played since.
  keep();
  history.replaceState(null, "", location.pathname);
} else if (record.value) {
  keep();
} else {
  record.value = sessionStorage.getItem(KEY) ?? "";
  record.dispatchEvent(new Event("input", { bubbles: true }));
}
