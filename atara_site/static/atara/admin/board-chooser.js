// Keeps the board's picture in step with the chosen rings, sectors and house rules.
import { onChange } from "../base/changes.js";

for (const chooser of document.querySelectorAll("[data-board-chooser]")) {
  onChange(chooser.querySelectorAll("select, input"), () => {
    const [rings, sectors, ...rules] = [...chooser.querySelectorAll("select, input:checked")].map((box) => box.value);
    const picture = chooser.querySelector("img");
    const address = new URL(picture.src);
    address.searchParams.set("variant", [`${rings}x${sectors}`, ...rules].join("-"));
    picture.src = address;
  });
}
