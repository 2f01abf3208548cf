// The keys that step through the Lab's search.

import { byId } from "../dom.js";

/** @type {Record<string, string>} A presenter's remote sends these. */
const remoteKeys = { PageUp: "lab-previous", PageDown: "lab-next" };

/** @type {Record<string, string>} */
const labKeys = { ArrowLeft: "lab-previous", ArrowRight: "lab-next", Home: "lab-first", End: "lab-last" };

/** @type {(event: KeyboardEvent) => boolean} */
const isPlain = ({ altKey, ctrlKey, metaKey }) => !altKey && !ctrlKey && !metaKey;

/** @type {(isOpen: () => boolean, press: (button: string) => void) => void} */
export function listenToKeys(isOpen, press) {
  // A remote's keys are taken before any slider or menu sees them. Only a dialog, which covers the Lab, keeps them.
  addEventListener("keydown", (event) => {
    const button = remoteKeys[event.key];
    if (!button || !isPlain(event) || !isOpen() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    press(button);
  }, { capture: true });

  byId("lab").onkeydown = (event) => {
    const target = /** @type {Element} */ (event.target);
    const button = labKeys[event.key];
    if (!button || !isPlain(event)) return;
    event.stopPropagation(); // or the game would step too
    if (target.matches("select, input:not([type=checkbox])") || !target.closest(".lab-main")) return;
    event.preventDefault();
    press(button);
  };
}
