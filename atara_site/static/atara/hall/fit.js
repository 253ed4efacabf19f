// A screen or a sheet has fixed room, so a name that does not fit even when wrapped is set smaller, never cut.
// An element with `data-fit` has a bounded size, and a font size that is multiplied by `--fit`.
const STEP = 0.93;
const SMALLEST = 0.2;

function overflows(element) {
  const contents = document.createRange();
  contents.selectNodeContents(element);
  const [inner, outer] = [contents, element].map((each) => each.getBoundingClientRect());
  return inner.right > outer.right + 1 || inner.left < outer.left - 1 || inner.height > outer.height + 1;
}

export function fitText() {
  let tooLarge = [...document.querySelectorAll("[data-fit]")].filter((element) => element.textContent.trim());
  for (let scale = 1; tooLarge.length && scale > SMALLEST; scale *= STEP) {
    for (const element of tooLarge) element.style.setProperty("--fit", scale);
    tooLarge = tooLarge.filter(overflows);
  }
}

addEventListener("resize", fitText);
matchMedia("print").addEventListener("change", fitText);
document.fonts.addEventListener("loadingdone", fitText);
fitText();
