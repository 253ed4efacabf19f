// The tournament form: only the chosen formats' options, ready-made shapes, more rows of rounds, and no error out of sight.
const form = document.querySelector("#tournament_form");
const phases = [...form.querySelectorAll("[data-phase]")];
const formatOf = (part) => form.elements[part.closest("[data-phase]")?.dataset.phase ?? "format"].value;

function showOptions() {
  const chosen = [form, ...phases].map(formatOf);
  for (const part of form.querySelectorAll("[data-formats]")) {
    const wanted = part.dataset.formats.split(" ");
    const formats = "anyPhase" in part.dataset ? chosen : [formatOf(part)];
    part.hidden = !formats.some((format) => format && (wanted.includes(format) || wanted.includes("*")));
  }
  // One empty phase is enough to add the next.
  phases.forEach((phase, index) => (phase.hidden = !chosen[index] && !chosen[index + 1]));
}
form.addEventListener("change", showOptions);
showOptions();

for (const button of form.querySelectorAll("[data-shape]")) {
  button.addEventListener("click", () => {
    const values = JSON.parse(button.dataset.shape);
    for (const box of form.querySelectorAll("[data-phase] :is(input, select), [name=groups], [name=all_places]")) {
      if (box.type === "checkbox") box.checked = false;
      else box.value = "";
    }
    for (const [name, value] of Object.entries(values)) form.elements[name][value === true ? "checked" : "value"] = value;
    showOptions();
    form.dispatchEvent(new Event("input"));
  });
}

form.querySelector("[data-add-round]").addEventListener("click", () => {
  const template = form.querySelector(".round-times template");
  const row = template.content.firstElementChild.cloneNode(true);
  const legend = row.querySelector("legend");
  legend.textContent = legend.textContent.replace("#", form.querySelectorAll(".round-times fieldset").length + 1);
  template.before(row);
  row.querySelector("input").focus();
});

for (const button of form.querySelectorAll("[data-shape], [data-add-round]")) button.disabled = false;
for (const section of form.querySelectorAll("details")) section.open ||= Boolean(section.querySelector(".errorlist"));
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

// The autocomplete box tells only jQuery of a change, and the forecast listens for the browser's own event.
window.django?.jQuery(form).on("change", ".admin-autocomplete", () => form.dispatchEvent(new Event("input")));
