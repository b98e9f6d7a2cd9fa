// Single keys. A view's `keys` add to these, or take their place.

import { app } from "./app.js";
import { document } from "./browser.js";
import { button, byId, html, joined, key } from "./elements.js";
import { here, main, VIEWS } from "./router.js";

/** Whether all of `node` is on the screen, and clear of the bar at the top. */
export function inSight(node) {
  const top = Math.max(byId("top").getBoundingClientRect().bottom, 0);
  const box = node.getBoundingClientRect();
  return box.top >= top - 1 && box.bottom <= globalThis.innerHeight + 1;
}

/** The row of a table that has the focus, while it can be seen. */
function rowInFocus() {
  const row = document.activeElement.closest("tbody tr");
  return row && inSight(document.activeElement) ? row : null;
}

const stepRow = (by) => () => {
  const rows = [...main.querySelectorAll("tbody tr")].filter((row) => row.querySelector("a"));
  const from = rowInFocus();
  const next = from ? (rows[rows.indexOf(from) + by] ?? from) : (rows.find(inSight) ?? rows[0]);
  next?.querySelector("a").focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
};

export function showKeys() {
  const line = (letters, words) => [html("dt", joined(letters.map(key), " ")), html("dd", words)];
  const dialog = html("dialog.keys", { "aria-label": "Keys", close: () => dialog.remove() },
    html("div.row", html("h2", "Keys"), button("button.small", "Close", () => dialog.close())),
    html("dl",
      line(["/"], "Search. Enter goes on to the first match"),
      line(["j", "k"], "Next and previous row or question"),
      line(["n", "p"], "Next and previous page"),
      app.editing && [line(["x"], "Tick the record in focus"), line(["m"], "Move the ticked records")],
      line(["s", "d"], "Answer “same” or “different”, and go on"),
      line(["Esc"], "Close a dialog, or leave the search box")));
  document.body.append(dialog);
  dialog.showModal();
}

const ALWAYS = { "/": () => byId("search").select(), "?": showKeys };
const IN_A_VIEW = {
  j: stepRow(1),
  k: stepRow(-1),
  n: () => main.querySelector(".pager [data-key=Next]")?.click(),
  p: () => main.querySelector(".pager [data-key=Previous]")?.click(),
  x: () => rowInFocus()?.querySelector("input[type=checkbox]")?.click(),
  m: () => main.querySelector("button.move")?.click(),
};

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox]), select");
  const inView = main.ariaBusy ? {} : { ...IN_A_VIEW, ...VIEWS.get(here().view).keys };
  const keys = typing ? { Escape: () => main.focus({ preventScroll: true }) } : { ...ALWAYS, ...inView };
  if (!keys[event.key]) return;
  event.preventDefault();
  if (event.repeat && !"jk".includes(event.key)) return; // a key that is held down must not answer question after question
  keys[event.key]();
}
