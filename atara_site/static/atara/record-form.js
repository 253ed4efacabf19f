// The record's form in two steps: write it, then look at the proof.

export function guideRecordForm(form) {
  const { record, upload, file } = form.elements;
  const editor = form.querySelector("[data-editor]");
  const answer = () => form.querySelector("#answer");
  const written = () => record.dispatchEvent(new Event("input", { bubbles: true }));

  function select(line, column) {
    const above = record.value.split("\n").slice(0, line - 1);
    const start = above.reduce((length, text) => length + text.length + 1, column - 1);
    record.focus();
    record.setSelectionRange(start, start + record.value.slice(start).search(/\s|$/));
  }

  function refuse(message) {
    const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: message });
    notice.setAttribute("role", "alert");
    answer().replaceChildren(notice);
    notice.scrollIntoView();
  }

  form.classList.add("stepped");

  form.addEventListener("submit", (event) => {
    if (Math.max(new Blob([record.value]).size, file.files[0]?.size ?? 0) <= Number(form.dataset.mostBytes)) return;
    event.preventDefault();
    file.value = "";
    refuse(form.dataset.tooLarge);
  });

  file.addEventListener("change", () => file.value && form.querySelector("[data-check]").click());

  form.addEventListener("answered", ({ detail: page }) => {
    const { red, green } = page.querySelector("[data-editor]").dataset;
    Object.assign(editor.dataset, { red, green });
    record.value = page.querySelector("[name=record]").value;
    upload.value = page.querySelector("[name=upload]").value;
    file.value = "";
    form.querySelector("[data-restored]").hidden = true;
    written();
  });

  form.addEventListener("click", (event) => {
    const rewrite = event.target.closest("[data-rewrite]");
    if (rewrite) {
      event.preventDefault();
      answer().replaceChildren(...answer().querySelectorAll("input"));
      if (rewrite.dataset.line) select(Number(rewrite.dataset.line), Number(rewrite.dataset.column));
      else answer().focus();
    } else if (event.target.matches("[data-discard]")) {
      record.value = upload.value = "";
      form.querySelector("[data-restored]").hidden = true;
      written();
    }
  });
}
