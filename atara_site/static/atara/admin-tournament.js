// The tournament form: only the chosen format's options, more rows of round times, and no error out of sight.
const form = document.querySelector("#tournament_form");
const format = form.elements.format;

function showOptions() {
  for (const part of form.querySelectorAll("[data-formats]")) part.hidden = !part.dataset.formats.split(" ").includes(format.value);
}
format.addEventListener("change", showOptions);
showOptions();

form.querySelector("[data-add-round]").addEventListener("click", () => {
  const template = form.querySelector(".round-times template");
  const row = template.content.firstElementChild.cloneNode(true);
  const legend = row.querySelector("legend");
  legend.textContent = legend.textContent.replace("#", form.querySelectorAll(".round-times fieldset").length + 1);
  template.before(row);
  row.querySelector("input").focus();
});

for (const section of form.querySelectorAll("details:has(.errorlist)")) section.open = true;
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

// The autocomplete box tells only jQuery of a change, and the forecast listens for the browser's own event.
window.django?.jQuery(form).on("change", ".admin-autocomplete", () => form.dispatchEvent(new Event("input")));
