// Opening and closing dialogs.

import { byId, dialogById, html, svg } from "./dom.js";
import { hasGame, state, update } from "./state.js";

// Two taps this close, in milliseconds and pixels, are one double tap.
const doubleTime = 500;
const doubleDistance = 40;

/** @param {string} id */
export function openDialog(id) {
  if (!hasGame()) return;
  if (state.dialog) dialogById(state.dialog).close();
  dialogById(id).showModal();
  byId(id).scrollTop = 0;
  update({ dialog: id });
}

export function closeDialog() {
  if (state.dialog) dialogById(state.dialog).close();
  update({ dialog: "" });
}

/** The second half of a double tap is not for whatever the first half uncovered. */
function dropSecondTaps() {
  let touching = false;
  let first = { time: -Infinity, x: 0, y: 0, dialog: "" };
  addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), { capture: true });
  addEventListener("click", (event) => {
    const near = event.timeStamp - first.time < doubleTime && Math.hypot(event.x - first.x, event.y - first.y) < doubleDistance;
    if (near && first.dialog !== state.dialog && (event.detail > 1 || (touching && event.detail > 0))) {
      event.preventDefault();
      event.stopPropagation();
    } else first = { time: event.timeStamp, x: event.x, y: event.y, dialog: state.dialog };
  }, { capture: true });
}

export function prepareDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("header")?.append(html("button", { class: "quiet square close", "data-label": "close", click: closeDialog },
      svg("svg", { class: "icon" }, svg("use", { href: "#icon-close" }))));
    dialog.onclose = () => state.dialog === dialog.id && !dialog.open && update({ dialog: "" });
  }
  dropSecondTaps();
}
