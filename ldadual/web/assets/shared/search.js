// What a search found, in groups by where it was found. Exact matches come first.

import { byId, empty, heading, html, joined, soft, text } from "./elements.js";
import { institutionLink } from "./institution.js";
import { PERSON_COLUMNS, personCell } from "./persons.js";
import { recordCell, YEAR_COLUMN } from "./records.js";
import { changed, VIEWS } from "./router.js";
import { pager, table } from "./tables.js";
import { number } from "./words.js";

const FOUND_BY = {
  id: "Persons with this id",
  name: "Persons by name",
  near: "Persons with a similar name",
  doi: "Records with this DOI",
  key: "The record with this key",
  title: "Records by title",
  institution: "Institutions",
  affiliation: "Persons by affiliation",
  both: "Persons by name and affiliation",
};

function foundGroup(group, alone) {
  const { person, records, years, knownBy } = PERSON_COLUMNS;
  const spellings = (found) => found.spellings.length > 1 && html("div.small.soft.clamp", joined(found.spellings.map((each) => text(each.text))));
  const exact = (index) => (group.page - 1) * group.size + index < group.exact && [" ", html("span.badge", "exact")];
  const columns = {
    records: [YEAR_COLUMN, { title: "Record", cell: (record) => recordCell(record) }],
    persons: [{ ...person, cell: (found, index) => [personCell(found), exact(index), spellings(found)] }, records, years, knownBy],
    institutions: [
      { title: "Institution", cell: (found, index) => [institutionLink(found), exact(index)] },
      { title: "Country", cell: (found) => found.country },
      { title: "Works", kind: "number", cell: (found) => number(found.works) },
    ],
  }[group.of];
  const more = group.total > group.rows.length && html("a.button", { href: changed({ by: group.by }) }, `Show all ${number(group.total)}`);
  return html("section.card.paged",
    html("h2", FOUND_BY[group.by], " ", soft(number(group.total))),
    table(columns, group.rows),
    alone ? pager(group) : more);
}

function searchView({ groups, note, partial }, { q, by }) {
  if (!q) return [heading("Search"), empty(byId("search").placeholder, ".")];
  return [
    heading(["Search for “", text(q), "”"], note),
    partial && html("p.notice.info", html("span", partial)),
    groups.map((group) => foundGroup(group, by || groups.length === 1)),
    !groups.length && empty(partial ? "Nothing in this report matches." : "Nothing matches. Try fewer words, or only the surname."),
  ];
}

VIEWS.set("search", { title: "Search", draw: searchView, loading: "Searching" });
