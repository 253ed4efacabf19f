// Conveniences for the roster's pages, which all work without them.
const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
const onClick = (selector, act) => each(selector, (button) => button.addEventListener("click", () => act(button)));

each("[data-needs-script]", (element) => (element.hidden = false));

onClick("[data-print]", () => window.print());

onClick("[data-tick]", (button) => {
  each('input[name="player"]', (box) => (box.checked = button.dataset.tick === "all"));
});

onClick("[data-copied]", async (button) => {
  const link = button.previousElementSibling;
  link.select();
  // A page served over plain HTTP, as in a hall, is given no clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
});
