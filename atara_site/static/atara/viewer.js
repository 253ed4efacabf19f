// Every control in the viewer is a link to a position. Those that the page already holds are shown without a request.
import { animateTurn } from "./motion.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

const viewer = document.querySelector("[data-viewer]");
const stage = viewer.querySelector("[data-stage]");
const frames = new Map([...viewer.querySelectorAll("template")].map((frame) => [frame.dataset.frame, frame]));
const layers = [...viewer.querySelectorAll("[data-layer]")];
const stepLink = (name) => stage.querySelector(`[data-step="${name}"]`);
const turnShown = () => stage.querySelector("[data-turn]").dataset.turn;

function queryOf(link) {
  const query = new URLSearchParams(link.search);
  for (const layer of layers) query.delete(layer.dataset.layer);
  return query.toString();
}

const withLayers = (query) => `?${query}${layers.map((layer) => (layer.checked ? `&${layer.dataset.layer}=1` : "")).join("")}`;

function keepAddresses() {
  for (const link of viewer.querySelectorAll('a[href^="?"]')) link.href = withLayers(queryOf(link));
  history.replaceState(null, "", withLayers(viewer.dataset.viewer));
}

function markTurnList() {
  const list = viewer.querySelector("[data-turns]");
  const link = list?.querySelector(`[data-ply="${stage.querySelector("[data-ply]").dataset.ply}"]`);
  list?.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link?.setAttribute("aria-current", "true");
  list?.scrollTo(0, link ? link.offsetTop - list.clientHeight / 2 : 0);
}

function show(query) {
  const [from, board, turn] = [viewer.dataset.viewer, stage.querySelector(".board"), turnShown()];
  const backwards = query === queryOf(stepLink("previous"));
  const focused = stage.contains(document.activeElement) && (document.activeElement.dataset.step ?? "next");
  stage.replaceChildren(frames.get(query).content.cloneNode(true));
  viewer.dataset.viewer = query;

  const forwards = from === queryOf(stepLink("previous"));
  const played = backwards ? turn : forwards && turnShown();
  if (played && query !== from) animateTurn(stage.querySelector(".board"), board, played, backwards);
  if (focused) stepLink(focused).focus({ preventScroll: true });
  const said = [...stage.querySelectorAll("[data-heading], [data-notes]")].map((part) => part.textContent);
  viewer.querySelector("[data-announcement]").textContent = said.join(". ");
  markTurnList();
  keepAddresses();
}

viewer.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !frames.has(queryOf(link))) return;
  event.preventDefault();
  const isStep = link.matches("[data-step]");
  show(queryOf(link));
  if (!isStep) stage.querySelector(".board").scrollIntoView({ block: "nearest" });
});

viewer.addEventListener("change", keepAddresses);

document.addEventListener("keydown", (event) => {
  const step = KEYS[event.key];
  const typing = event.target.matches('textarea, select, input:not([type="checkbox"])');
  // Home and End still scroll the page, unless the focus is in the viewer.
  const meant = event.key.startsWith("Arrow") || viewer.contains(event.target);
  if (!step || !meant || typing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!stepLink(step).matches("[aria-disabled]")) stepLink(step).click();
});

markTurnList();
