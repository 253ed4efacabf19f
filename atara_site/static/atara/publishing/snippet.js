const form = document.querySelector("[data-choice]");
const button = document.querySelector("[data-copy]");

form.elements.show.addEventListener("change", () => form.submit());

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById("snippet").select();
    // The newer clipboard is not there on plain http, which is what a hall has.
    if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  });
}
