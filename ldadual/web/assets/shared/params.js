// Boxes and menus whose values are parameters of the view's address.

import { html } from "./elements.js";
import { address, changed, go, here, main, parse, VIEWS } from "./router.js";

let pointerDown = Promise.resolve();

/** The values of a parameter that can be repeated. The address has one on each line. */
export const valuesOf = (name, params = here().params) => params[name]?.split("\n") ?? [];

/** The parameter with another value at `index`. One that is emptied keeps its line, so that the boxes keep their places. */
function withValue(name, index, value, params) {
  return Object.assign(valuesOf(name, params), { [index]: value }).join("\n").replace(/\n+$/, "");
}

/** The valid values that were typed into the view's boxes, and are not yet in its address. */
export function typedParams() {
  const { params } = here();
  const typed = {};
  for (const { name, dataset, value } of main.querySelectorAll("[data-typed]:valid")) {
    typed[name] = withValue(name, dataset.index, value.trim(), { ...params, ...typed });
  }
  return Object.fromEntries(Object.entries(typed).filter(([name, value]) => value !== (params[name] ?? "")));
}

/** Go to an address that holds what was typed. The boxes then no longer override a later address. */
function goWithTyped(href) {
  for (const box of main.querySelectorAll("[data-typed]:valid")) delete box.dataset.typed;
  go(href);
}

/** Redrawing the view under a pressed mouse button would swallow the click, so this waits for it.
 * `left` is the box that has just lost the focus, if one has. */
async function applyTyped(left) {
  const from = location.hash;
  await pointerDown;
  await new Promise((resolve) => setTimeout(resolve));
  if (left && !left.isConnected) {
    // The view was redrawn meanwhile. If that took the focus, the typing goes on in the new box.
    const twin = [...main.querySelectorAll("input")].find((box) => box.dataset.key === left.dataset.key);
    if (!twin || twin.matches(":focus") || !("typed" in left.dataset) || location.hash !== from) return;
    twin.dataset.typed = "";
    twin.value = left.value;
  }
  const typed = typedParams();
  if (location.hash === from && Object.keys(typed).length) goWithTyped(changed(typed));
}

/** A box whose value becomes that of the parameter `name` at `index`: on Enter, on leaving it, or on
 * taking one of its suggestions. */
export function paramBox(name, label, attributes = {}, index = 0) {
  function input({ target, inputType = "insertReplacementText" }) {
    target.dataset.typed = "";
    if (target.list && inputType === "insertReplacementText") applyTyped();
  }
  const keydown = ({ key, target }) => key === "Enter" && target.reportValidity() && applyTyped();
  const blur = ({ target }) => applyTyped(target);
  return html("input", {
    type: "text", name, value: valuesOf(name)[index], placeholder: label, "aria-label": label, "data-key": `${name} ${index}`, "data-index": index,
    autocomplete: "off", input, keydown, blur, ...attributes,
  });
}

/** A menu of `[value, label]` for the value of the parameter `name` at `index`. */
export function paramMenu(name, label, choices, index = 0) {
  const change = ({ target }) => goWithTyped(changed({ ...typedParams(), [name]: withValue(name, index, target.value) }));
  const item = ([value, words]) => html("option", { value, selected: value === valuesOf(name)[index] && "" }, words);
  return html("select", { "aria-label": label, "data-key": `${name} ${index}`, change }, choices.map(item));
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
    if (!related || params.id !== here().params.id || params.key !== here().params.key || !Object.keys(typed).length) return;
    event.preventDefault();
    goWithTyped(address(view, { ...params, page: null, ...typed }));
  });
}
