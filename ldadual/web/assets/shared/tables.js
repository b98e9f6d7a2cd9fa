// Tables, and moving through the pages of a long list.

import { code, html, soft } from "./elements.js";
import { changed, here } from "./router.js";
import { number } from "./words.js";

/** A column is `{title, cell(item)}`. `kind` holds its classes, such as "number".
 * A narrow window drops a "wide" column, and gives a "below" one a line of its own. */
export function table(columns, items) {
  const told = columns.filter(Boolean);
  const cell = (tag, column, attributes, content) => html(tag, { class: column.kind, ...attributes }, content);
  const head = told.map((column) => cell("th", column, { scope: "col", "aria-sort": column.sorted }, column.title));
  const row = (item, index) => html("tr", told.map((column) => cell("td", column, {}, column.cell(item, index))));
  return html("div.scrolls", html("table", html("thead", html("tr", head)), html("tbody", items.map(row))));
}

/** A list comes as `{rows, page, size, total}`. In a report, only the first `held` may be there. */
export function pager({ rows, page, size, total, held = total }) {
  const last = Math.ceil(held / size);
  if (last <= 1 && held === total) return null;
  const step = (label, to) => to >= 1 && to <= last && to !== page
    ? html("a.button", { href: changed({ page: to > 1 && to }), "data-key": label }, label)
    : html("button", { disabled: "" }, label);
  const first = (page - 1) * size;
  return html("div.pager",
    soft(rows.length ? `${number(first + 1)}–${number(first + rows.length)}` : "None", ` of ${number(total)}`,
      held < total && [`. This report holds ${number(held)}; `, code("ldadual serve DIR"), " shows all."]),
    last > 1 && html("div.buttons", last > 2 && step("First", 1), step("Previous", page - 1), step("Next", page + 1), last > 2 && step("Last", last)));
}

export const pagedTable = (columns, list) => html("div.card.paged", table(columns, list.rows), pager(list));

/** Links that each set the parameter `name`. `choices` is a list of `[value, label]`, the default first. */
export function tabs(name, choices) {
  const chosen = here().params[name] ?? choices[0][0];
  const tab = ([value, label], index) =>
    html("a", { href: changed({ [name]: index > 0 && value }), "aria-current": value === chosen && "true", "data-key": `${name} ${value}` }, label);
  return html("div.tabs", choices.map(tab));
}
