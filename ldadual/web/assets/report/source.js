// The data of the report's views, in the form in which the workbench's server gives it.

import { earlierQuestions } from "./answers.js";
import { DATA, pageOf, PERSONS, personsAt } from "./data.js";
import { searchReport } from "./search.js";

/** The page holds the head of the whole ranking in each order. */
function sortedAuthors({ sort = "works", order }) {
  const { rows, orders } = DATA.authors;
  return (orders[order ? `${sort} reversed` : sort] ?? orders.works).map((place) => rows[place]);
}

function heldPerson(params) {
  const person = PERSONS.get(params.id);
  if (!person) throw new Error(`This report does not hold the person ${params.id}. “ldadual serve DIR” shows every person.`);
  const records = params.order === "doubt" ? [...person.records].sort((one, other) => one.confidence - other.confidence) : person.records;
  return { person, figures: DATA.authors.rows.find(({ id }) => id === person.id), records: pageOf(records, params, person.mentions) };
}

function heldChanges(params) {
  const { counts, rows } = DATA.changes;
  const wanted = (kind) => !params.kind || kind === params.kind;
  const total = Object.entries(counts ?? {}).reduce((sum, [kind, changes]) => sum + wanted(kind) * changes, 0);
  return { ...DATA.changes, ...pageOf(rows.filter((row) => wanted(row.change)), params, total) };
}

const HELD = {
  summary: () => DATA,
  authors: (params) => ({ ...DATA.authors, ...pageOf(sortedAuthors(params), params, DATA.authors.total, 50) }),
  review: () => ({ ...DATA, earlier: earlierQuestions() }),
  shared: (params) => pageOf(DATA.shared.map((name) => ({ ...name, shown: personsAt(name.ids) })), params, DATA.summary.shared_names, 10),
  merged: (params) => pageOf(personsAt(DATA.merged), params, DATA.summary.merged_persons),
  topics: () => DATA,
  changes: heldChanges,
  person: heldPerson,
  search: (params) => searchReport(params),
};

export const source = {
  load: async (view, params) => HELD[view](params),
  opens: (id) => PERSONS.has(id),
  whole: false,
};
