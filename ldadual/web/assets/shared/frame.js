// What surrounds every view: the list of views, the search box and notices.

import { document, history } from "./browser.js";
import { button, byId, date, html, present, replace } from "./elements.js";
import { onKey, showKeys } from "./keys.js";
import { keepTypedParams } from "./params.js";
import { address, go, here, main, route, VIEWS } from "./router.js";

export const TYPING_PAUSE = 150; // ms; chosen by hand

/** The views that both pages have for browsing. Those of places need a result with addresses. */
export const browsingViews = ({ has_addresses }) =>
  ["summary", "authors", ...(has_addresses ? ["institutions", "countries", "collaboration"] : []), "shared", "merged", "topics"];

/** `groups` lists the views of the navigation, by heading. */
export function start(groups, searchable) {
  const link = (view) => html("a", { href: address(view) }, VIEWS.get(view).title, VIEWS.get(view).badge?.());
  replace(document.querySelector("nav"), Object.entries(groups).map(([title, views]) => [html("span", title), views.map(link)]));
  byId("search").placeholder = searchable;
  byId("skip").addEventListener("click", () => main.focus());
  byId("keys").addEventListener("click", showKeys);
  listenToSearch();
  addEventListener("keydown", onKey);
  addEventListener("popstate", route);
  countDoubleClicksOnce();
  keepScrollingClearOfTheTop();
  keepTypedParams();
  history.scrollRestoration = "manual";
  route();
}

/** A double click on a button, or Enter held down, presses it once. The second press would take back
 * the first, or land on whatever has moved under the pointer. */
function countDoubleClicksOnce() {
  let onButton = false;
  addEventListener("click", (event) => {
    if (event.detail === 1) onButton = Boolean(event.target.closest("button"));
    if (event.detail < 2 || !onButton) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), { capture: true });
}

/** The bar at the top grows with its notices, and must not cover what is scrolled into view. */
function keepScrollingClearOfTheTop() {
  function measure() {
    document.documentElement.style.setProperty("--top-height", `${byId("top").offsetHeight}px`);
    main.querySelector(".current:focus-within .asks")?.scrollIntoView({ block: "nearest" });
  }
  new globalThis.ResizeObserver(measure).observe(byId("top"));
}

export function showResult({ sources, started }) {
  replace(byId("subject"), sources);
  replace(byId("made"), started && ["Run of ", date(started)]);
}

/** Search while the user types, adding only one entry to the history. Enter goes to the first match. */
function listenToSearch() {
  const box = byId("search");
  let pause;
  function find() {
    clearTimeout(pause);
    return go(address("search", { q: box.value.trim() }), { inPlace: here().view === "search" });
  }
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(find, TYPING_PAUSE);
  });
  addEventListener("popstate", () => clearTimeout(pause));
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await find();
    main.querySelector("tbody a")?.focus();
  });
}

/** Show a line above every view until it is cleared, by a call with no words. */
export function notice(name, kind, ...words) {
  byId(`notice-${name}`)?.remove();
  if (present(words).length) byId("notices").append(html(`div.notice.${kind}`, { id: `notice-${name}` }, words));
}

let toastTimer;

/** Say what has just happened. What is `lasting`, as a failure is, stays until it is closed. */
export function toast(words, { failed = false, lasting = failed } = {}) {
  const close = () => replace(byId("toast"));
  replace(byId("toast"), html(failed ? "div.failed" : "div", words, button("button.link", "×", close, { "aria-label": "Close" })));
  clearTimeout(toastTimer);
  if (!lasting) toastTimer = setTimeout(close, 6000);
}
