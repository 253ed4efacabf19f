// Turns the projector's slides. Arrow keys step, and the space bar holds one.
import { fitText } from "./fit.js";

const SLIDE_MS = 12000;
const CONTROLS_MS = 3000;

const controls = document.querySelector(".controls");
const hold = document.getElementById("hold");
const slides = () => [...document.querySelectorAll(".slide")];
let showing, turning, hiding;

function show(slide) {
  showing = slide.dataset.slide;
  for (const each of slides()) each.hidden = each !== slide;
  fitText();
}

function step(by) {
  const all = slides();
  show(all[(all.findIndex((slide) => slide.dataset.slide === showing) + by + all.length) % all.length]);
  clearTimeout(turning);
  if (hold.ariaPressed === "false") turning = setTimeout(step, SLIDE_MS, 1);
}

function toggleHold() {
  hold.ariaPressed = String(hold.ariaPressed === "false");
  step(0);
}

function showControls() {
  controls.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (controls.hidden = true), CONTROLS_MS);
}

// New results leave the slide and its clock alone; if the slide has gone, as with a new round, it begins again.
document.addEventListener("updated", () => show(slides().find((slide) => slide.dataset.slide === showing) ?? slides()[0]));

document.getElementById("previous").addEventListener("click", () => step(-1));
document.getElementById("next").addEventListener("click", () => step(1));
hold.addEventListener("click", toggleHold);
document.getElementById("full-screen").addEventListener("click", () => {
  // Safari before 16.4 has only the prefixed names.
  const page = document.documentElement;
  if (document.fullscreenElement ?? document.webkitFullscreenElement) (document.exitFullscreen ?? document.webkitExitFullscreen).call(document);
  else (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page);
});
for (const name of ["pointermove", "pointerdown"]) document.addEventListener(name, showControls);
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "ArrowLeft" || key === "PageUp") step(-1);
  else if (key === "ArrowRight" || key === "PageDown") step(1);
  else showControls();
  if (key === " " && target === document.body) toggleHold();
});

// A browser may refuse, and lets go whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

document.body.classList.add("turning");
show(slides()[0]);
step(0);
showControls();
