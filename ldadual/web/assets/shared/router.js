// Addresses, and moving between views. An address is `#view?name=value`, and holds all that a
// view shows, so that Back, a reload and a second tab give the same page.

import { app } from "./app.js";
import { document, history } from "./browser.js";
import { button, byId, html, keepingFocus, replace } from "./elements.js";

/** By name: `{title, draw(data, params), loading, keys, badge, form, sharedParams}`.
 * `app.source.load` gives the data. `form()` draws the controls that stay when the data cannot be
 * loaded. Among the views with `sharedParams`, the navigation passes on those that its target lists. */
export const VIEWS = new Map();
export const main = document.querySelector("main");
const PATIENCE = 200; // ms before a view says that it is loading; chosen by hand

const scrolled = new Map(); // by history entry
let shown = {}; // the history entry, subject and page of the view on the screen
let turn = 0; // only the latest request may draw

export function address(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#${view}${query && "?"}${query}`;
}

export function parse(hash) {
  const [, named, query] = hash.match(/^#?([^?]*)\??(.*)/);
  return { view: VIEWS.has(named) ? named : "summary", params: Object.fromEntries(new URLSearchParams(query)) };
}

export const here = () => parse(location.hash);

/** This view's address with other parameters, from its first page unless they name one. */
export const changed = (params) => address(here().view, { ...here().params, page: null, ...params });

export function go(href, { inPlace = false } = {}) {
  history[inPlace ? "replaceState" : "pushState"](inPlace ? history.state : null, "", href);
  return route();
}

/** Draw the view that the address names. */
export async function route() {
  const { view, params } = here();
  const { title, draw, form, loading = "Loading" } = VIEWS.get(view);
  const mine = ++turn;
  const subject = [view, params.id, params.key, params.a, params.b].join();
  const stays = subject === shown.subject; // another page or order of what is shown
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  scrolled.set(shown.entry, globalThis.scrollY);
  showPlace(view, params);

  main.ariaBusy = true;
  const slow = setTimeout(() => {
    if (mine !== turn) return;
    if (stays) main.classList.add("waiting");
    else replace(main, html("p.card.empty", { role: "status" }, html("span.spinner"), `${loading}…`));
  }, PATIENCE);
  const content = await app.source.load(view, params).then(
    (data) => mine === turn && draw(data, params),
    (error) => [form?.(), failure(error)],
  );
  clearTimeout(slow);
  if (mine !== turn) return;

  keepingFocus(() => replace(main, content));
  main.ariaBusy = null;
  main.classList.remove("waiting");
  document.title = `${main.querySelector("h1")?.textContent ?? title} – ${byId("subject").textContent}`;
  const turned = stays && params.page !== shown.page;
  shown = { entry: history.state.entry, subject, page: params.page };
  if (scrolled.has(shown.entry)) globalThis.scrollTo(0, scrolled.get(shown.entry));
  else if (turned) showTopOfPages();
  else if (!stays) globalThis.scrollTo(0, 0);
  if (!stays && document.activeElement !== byId("search")) main.focus({ preventScroll: true });
}

function showPlace(view, params) {
  for (const link of document.querySelectorAll("nav a")) {
    const target = parse(link.hash).view;
    link.ariaCurrent = target === view ? "page" : null;
    const names = VIEWS.get(target).sharedParams;
    if (names && VIEWS.get(view).sharedParams) link.hash = address(target, Object.fromEntries(names.map((name) => [name, params[name]])));
  }
  const query = view === "search" ? (params.q ?? "") : "";
  if (byId("search").value.trim() !== query) byId("search").value = query;
  document.querySelector("dialog[open]")?.close();
}

function showTopOfPages() {
  const list = main.querySelector(".paged") ?? main;
  if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

function failure(error) {
  return html("div.card.empty", { role: "alert" },
    html("h1", "This cannot be shown"),
    html("p", error.message),
    error.passing && button("button", "Try again", route));
}
