// The rankings of authors, institutions and countries.

import { app } from "./app.js";
import { empty, heading, html, joined, text } from "./elements.js";
import { coverageNote, FILTERS, workFilters } from "./filters.js";
import { institutionLink } from "./institution.js";
import { personCell } from "./persons.js";
import { address, changed, here, VIEWS } from "./router.js";
import { pagedTable } from "./tables.js";
import { decimal, number, percent, span } from "./words.js";

// A figure is `[column of the command, title, meaning, classes]`.
const WORKS = ["works", "Works", "Each work counts once, however many records it has"];
const IMPACT = [
  ["citations", "Citations", "The highest count among each work's records"],
  ["h_index", "h-index", "", "wide"],
  ["retracted", "Retracted", "Works that were retracted", "wide"],
];
const placeFigures = (places) => [
  WORKS,
  ["fractional", "Fractional", `Each work is shared equally among its ${places}`, "wide"],
  ...IMPACT,
  ["persons", "Persons", "Those who gave an address there", "wide"],
  ["international", "International", "The share of works with an address in another country", "wide"],
];
const FORMATS = { fractional: decimal, international: (value) => percent(value) };

const below = (...parts) => html("div.small.soft.clamp", joined(parts.map((part) => part && text(part)), ", "));

function authorCell(author) {
  const workplace = author.institution || author.affiliation;
  return [personCell(author), below(workplace, !workplace?.endsWith(author.country) && author.country)];
}

function countryCell({ key, name }) {
  const href = address("institutions", { ...here().params, sort: null, order: null, page: null, country: key });
  return app.source.filters ? html("a", { href, title: "List its institutions" }, text(name)) : text(name);
}

const RANKINGS = {
  authors: {
    title: "Authors",
    member: "Person",
    cell: authorCell,
    figures: [
      WORKS,
      ["fractional", "Fractional", "Each work counts as one over the number of persons on its byline", "wide"],
      ["first_author", "First", "Works as first author", "wide"],
      ["last_author", "Last", "Works as last author", "wide"],
      ...IMPACT,
      ["works_by_spelling", "By spelling", "The works that counting by the person's main spelling would have given", "wide"],
    ],
  },
  institutions: {
    title: "Institutions",
    member: "Institution",
    cell: (institution) => [institutionLink(institution), below(institution.country)],
    figures: placeFigures("institutions"),
  },
  countries: { title: "Countries", member: "Country", cell: countryCell, figures: placeFigures("countries") },
};

function rankingHeading({ title }, choices) {
  return [heading(title, "A column's title sorts by it."), workFilters(choices)];
}

function rankingView(ranking, list, { sort = "works", order }) {
  function sortable(name, title, meaning) {
    const natural = name === "name" ? "ascending" : "descending";
    const reversed = name === "name" ? "descending" : "ascending";
    const href = changed({ sort: name !== "works" && name, order: name === sort && !order && "reversed" });
    return { title: html("a", { href, title: meaning || null, "data-key": `sort ${name}` }, title), sorted: name === sort && (order ? reversed : natural) };
  }
  const told = { citations: list.cited, h_index: list.cited, retracted: list.retracted };
  const figure = ([name, title, meaning, kind = ""]) => (told[name] ?? name in (list.rows[0] ?? {})) && {
    ...(name === "works_by_spelling" ? { title: html("span", { title: meaning }, title) } : sortable(name, title, meaning)),
    kind: `number ${kind}`,
    cell: (row) => (FORMATS[name] ?? number)(row[name]),
  };
  const columns = [
    { title: "#", kind: "number soft", cell: (_, index) => number((list.page - 1) * list.size + index + 1) },
    { ...sortable("name", ranking.member), cell: ranking.cell },
    ...ranking.figures.map(figure),
    { ...sortable("last_year", "Years", "Sorts by the last year"), kind: "number wide", cell: (row) => span(row.first_year, row.last_year) },
  ];
  return [
    rankingHeading(ranking, list.choices),
    list.coverage && coverageNote(list.coverage, ranking.member.toLowerCase()),
    list.total ? pagedTable(columns, list) : empty("There is no such work to count."),
  ];
}

for (const [view, ranking] of Object.entries(RANKINGS)) {
  VIEWS.set(view, {
    title: ranking.title,
    draw: (list, params) => rankingView(ranking, list, params),
    form: () => rankingHeading(ranking),
    sharedParams: FILTERS,
    loading: "Counting works",
  });
}
