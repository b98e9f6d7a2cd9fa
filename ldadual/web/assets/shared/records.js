// Records as every view shows them.

import { app } from "./app.js";
import { code, html, joined, nameText, soft, text } from "./elements.js";
import { confidenceBar, personLink } from "./persons.js";
import { address, VIEWS } from "./router.js";
import { table } from "./tables.js";
import { count, number } from "./words.js";

export function recordLink(record) {
  const title = text(record.title || record.key);
  return VIEWS.has("record") ? html("a.quiet", { href: address("record", { key: record.key }) }, title) : title;
}

/** The first authors of a record, as links. The person `own` is in bold, wherever it stands. */
export function authorList({ authors, author_count, spelling }, own) {
  const author = ({ id, name }) => (own && id === own ? html("b", nameText(name)) : personLink(id, name));
  const later = own && !authors.some(({ id }) => id === own);
  return [
    joined(authors.map(author)),
    author_count > authors.length && soft(`; and ${number(author_count - authors.length)} more`),
    later && [soft(", with "), html("b", nameText(spelling))],
  ];
}

/** A title, with the authors and the source under it. */
export function recordCell(record, own) {
  return [
    html("div", recordLink(record), record.copies > 1 && [" ", html("span.badge", `${record.copies} copies`)],
      record.retracted && [" ", html("span.badge.failed", "retracted")],
      ["erratum", "retraction"].includes(record.type) && [" ", html("span.badge", record.type)]),
    record.authors && html("div.small.authors", authorList(record, own)),
    html("div.small.soft", joined([
      record.venue && text(record.venue),
      record.citations != null && count(record.citations, "citation"),
      code(record.mention ?? record.key),
    ], " · ")),
    record.affiliations?.length > 0 && html("div.small.soft.clamp", joined(record.affiliations.map(text))),
  ];
}

export const YEAR_COLUMN = { title: "Year", kind: "year", cell: (record) => record.year };

/** One person's records. In the workbench they can be ticked, and moved. */
export function recordsTable(person, records) {
  return table([
    app.editing?.ticks(person, records),
    YEAR_COLUMN,
    { title: "Record", cell: (record) => [recordCell(record, person.id), app.editing?.pendingOn(record.mention)] },
    { title: "Confidence", kind: "number wide", cell: (record) => confidenceBar(record.confidence) },
  ], records);
}
