// A list's filters apply as soon as they are chosen, and its header box ticks every row.
import { onChange } from "../base/changes.js";

// Not `onChange`: going back restores a filter, and would lead forward again.
const filters = document.querySelector("form.filters");
for (const filter of filters?.querySelectorAll("select") ?? []) filter.addEventListener("change", () => filters.submit());

const rows = [...document.querySelectorAll(".action-select")];
const all = document.querySelector("#action-toggle");
onChange(all ? [all, ...rows] : [], (box) => {
  if (box === all) for (const row of rows) row.checked = all.checked;
  const ticked = rows.filter((row) => row.checked).length;
  all.checked = ticked === rows.length;
  document.querySelector("[data-ticked]").textContent = `(${ticked})`;
});
