// The controls that choose which works count, in the rankings, the networks and the downloads.

import { app } from "./app.js";
import { html } from "./elements.js";
import { paramBox, paramMenu, valuesOf } from "./params.js";
import { address, here } from "./router.js";
import { count, number, percent } from "./words.js";

export const FILTERS = ["since", "until", "type", "institution", "country"];

let lastChoices = { type: [], institution: [], country: [] }; // for the form that stays after an error

/** `choices` lists the result's types, largest institutions and countries, and counts its `untyped` works. */
export function workFilters(choices = lastChoices) {
  lastChoices = choices;
  if (!app.source.filters) return null;
  const { view, params } = here();
  const year = (name, label) => paramBox(name, label, { inputmode: "numeric", pattern: " *[1-9][0-9]{3} *", title: "A year of four digits", class: "year" });
  // There is a control for each value that was chosen, and an empty one for a further value.
  const repeated = (name, control) => choices[name].length > 0 && [...valuesOf(name), ""].map((_, index) => control(index));
  const menus = (name, label, any) => repeated(name, (index) =>
    paramMenu(name, index ? `Or ${name}` : label, [["", index ? "or…" : any], ...choices[name].map((value) => [value, value])], index));
  const cleared = Object.fromEntries(FILTERS.map((name) => [name, null]));
  return html("div.buttons.filters", { role: "group", "aria-label": "Filters" },
    year("since", "From year"), year("until", "To year"),
    menus("type", "Type", "All but notices"),
    menus("country", "Country", "Any country"),
    repeated("institution", (index) => paramBox("institution", index ? "Or institution" : "Institution", { list: "institutions" }, index)),
    html("datalist", { id: "institutions" }, choices.institution.map((value) => html("option", { value }))),
    FILTERS.some((name) => params[name]) && html("a", { href: address(view, { ...params, ...cleared, page: null }) }, "Clear"),
    params.type && choices.untyped > 0 && html("span.soft.small", `A type leaves out the ${count(choices.untyped, "work")} whose source gives none.`));
}

/** How many works a ranking or network of places could not count. `place` is "institution" or "country". */
export function coverageNote({ works, without_address, unresolved }, place) {
  return works > 0 && html("p.soft.small",
    `Of ${count(works, "work")}, ${number(without_address)} (${percent(without_address / works, 1)}) have no address`,
    unresolved > 0 && `, and the addresses of ${number(unresolved)} more name no ${place}`, ".");
}
