// Boxes and menus whose values are parameters of the view's address.

import { html } from "./elements.js";
import { address, changed, go, here, main, parse, VIEWS } from "./router.js";

let pointerDown = Promise.resolve();

/** The valid values that were typed into the view's boxes, and are not yet in its address. */
export function typedParams() {
  const boxes = [...main.querySelectorAll("[data-typed]:valid")].map((box) => [box.name, box.value.trim()]);
  return Object.fromEntries(boxes.filter(([name, value]) => value !== (here().params[name] ?? "")));
}

/** Redrawing the view under a pressed mouse button would swallow the click, so this waits for it. */
async function applyTyped() {
  const from = location.hash;
  await pointerDown;
  await new Promise((resolve) => setTimeout(resolve));
  const typed = typedParams();
  if (location.hash === from && Object.keys(typed).length) go(changed(typed));
}

/** A box whose value becomes the parameter `name`, on Enter or on leaving it. */
export function paramBox(name, label, attributes = {}) {
  const input = ({ target }) => (target.dataset.typed = "");
  const keydown = ({ key, target }) => key === "Enter" && target.reportValidity() && applyTyped();
  // A box also loses the focus when the view is redrawn, and the typing then goes on in the new one.
  const blur = ({ target }) => setTimeout(() => target.isConnected && applyTyped());
  return html("input", {
    type: "text", name, value: here().params[name], placeholder: label, "aria-label": label, "data-key": name, autocomplete: "off",
    input, keydown, blur, ...attributes,
  });
}

/** A menu of `[value, label]` for the parameter `name`. */
export function paramMenu(name, label, choices) {
  const change = ({ target }) => go(changed({ ...typedParams(), [name]: target.value }));
  const item = ([value, words]) => html("option", { value, selected: value === here().params[name] && "" }, words);
  return html("select", { "aria-label": label, "data-key": name, change }, choices.map(item));
}

/** Make a link to another order or tab of the view take along what was just typed. */
export function keepTypedParams() {
  addEventListener("pointerdown", () => {
    pointerDown = new Promise((resolve) => ["pointerup", "pointercancel"].forEach((end) => addEventListener(end, resolve, { once: true })));
  });
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { view, params } = parse(link.hash);
    const related = view === here().view || (VIEWS.get(view).sharedParams && VIEWS.get(here().view).sharedParams);
    const typed = typedParams();
    if (!related || params.id !== here().params.id || !Object.keys(typed).length) return;
    event.preventDefault();
    go(address(view, { ...params, page: null, ...typed }));
  });
}
