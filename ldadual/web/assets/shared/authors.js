// The ranking of authors.

import { app } from "./app.js";
import { empty, heading, html, text } from "./elements.js";
import { paramBox, paramMenu } from "./params.js";
import { personCell } from "./persons.js";
import { changed, VIEWS } from "./router.js";
import { pagedTable } from "./tables.js";
import { number, span } from "./words.js";

/** The figures that rank, as `[column of the authors command, title, meaning, classes]`. */
const FIGURES = [
  ["works", "Works", "Each work counts once, however many records it has"],
  ["fractional", "Fractional", "Each work counts as one over the number of persons on its byline", "wide"],
  ["first_author", "First", "Works as first author", "wide"],
  ["last_author", "Last", "Works as last author", "wide"],
  ["citations", "Citations", "The highest count among each work's records"],
  ["h_index", "h-index", "", "wide"],
  ["retracted", "Retracted", "Works that were retracted", "wide"],
  ["works_by_spelling", "By spelling", "The works that counting by the person's main spelling would have given", "wide"],
];

const workplace = ({ affiliation, country }) =>
  [affiliation, !affiliation?.includes(country) && country].filter(Boolean).join(", ");

/** The parameters that the ranking and the downloads have in common. */
export const RANKING_PARAMS = ["since", "until", "type", "institution", "country", "sort", "order"];

let knownTypes = []; // of the result's records, as the last view had them

/** The controls that choose which works count. */
export function workFilters(types = knownTypes) {
  knownTypes = types;
  const year = (name, label) => paramBox(name, label, { inputmode: "numeric", pattern: " *[1-9][0-9]{3} *", title: "A year of four digits", class: "year" });
  return html("div.buttons", year("since", "From year"), year("until", "To year"),
    types.length > 0 && paramMenu("type", "Type", [["", "All but notices"], ...types.map((type) => [type, type])]));
}

function authorsHeading(types) {
  const { whole } = app.source;
  return html("div.row",
    heading("Authors", whole ? "Every person, ranked." : "The first persons of the ranking.", " A column's title sorts by it."),
    whole && workFilters(types));
}

function authorsView(list, { sort = "works", order }) {
  function sortable(name, title, meaning) {
    const natural = name === "name" ? "ascending" : "descending";
    const reversed = name === "name" ? "descending" : "ascending";
    const href = changed({ sort: name !== "works" && name, order: name === sort && !order && "reversed" });
    return { title: html("a", { href, title: meaning || null, "data-key": `sort ${name}` }, title), sorted: name === sort && (order ? reversed : natural) };
  }
  const told = { citations: list.cited, h_index: list.cited, retracted: list.retracted };
  const figure = ([name, title, meaning, kind = ""]) => (told[name] ?? true) && {
    ...(name === "works_by_spelling" ? { title: html("span", { title: meaning }, title) } : sortable(name, title, meaning)),
    kind: `number ${kind}`,
    cell: (author) => (name === "fractional" ? author[name].toFixed(1) : number(author[name])),
  };
  const columns = [
    { title: "#", kind: "number soft", cell: (_, index) => number((list.page - 1) * list.size + index + 1) },
    {
      ...sortable("name", "Person"),
      cell: (author) => [personCell(author), html("div.small.soft.clamp", text(workplace(author)))],
    },
    ...FIGURES.map(figure),
    { ...sortable("last_year", "Years", "Sorts by the last year"), kind: "number wide", cell: (author) => span(author.first_year, author.last_year) },
  ];
  return [authorsHeading(list.types), list.total ? pagedTable(columns, list) : empty("Nobody has such a work.")];
}

VIEWS.set("authors", {
  title: "Authors",
  draw: authorsView,
  form: authorsHeading,
  sharedParams: RANKING_PARAMS,
  loading: "Counting every person's works",
});
