// The data of the report's views, in the form in which the workbench's server gives it.

import { earlierQuestions } from "./answers.js";
import { countNetwork, countRanking, isFiltered } from "./counting.js";
import { DATA, INSTITUTIONS, pageOf, PERSONS, personsAt } from "./data.js";
import { searchReport } from "./search.js";

const ROWS_A_PAGE = 50;

function heldPlaces() {
  if (!DATA.summary.has_addresses) throw new Error("The records of this result give no addresses.");
  return DATA.places;
}

/** Without a filter, the page holds the head of the whole ranking in each order. */
async function heldRanking(of, params) {
  const { rows, orders, total, coverage } = of === "authors" ? DATA.authors : heldPlaces()[of];
  if (isFiltered(params)) {
    const counted = await countRanking(of, params);
    return { ...DATA.facts, ...counted, ...pageOf(counted.rows, params, counted.rows.length, ROWS_A_PAGE) };
  }
  const order = orders[`${params.sort ?? "works"}${params.order ? " reversed" : ""}`] ?? orders.works;
  return { ...DATA.facts, coverage, ...pageOf(order.map((place) => rows[place]), params, total, ROWS_A_PAGE) };
}

async function heldNetwork(params) {
  const of = params.of === "countries" ? "countries" : "institutions";
  const whole = heldPlaces().networks[of];
  return { ...(isFiltered(params) ? await countNetwork(of, params, whole.most) : whole), ...DATA.facts };
}

function heldInstitution({ key }) {
  if (!INSTITUTIONS.has(key)) throw new Error(`This report does not hold the institution “${key}”. “ldadual serve DIR” shows every institution.`);
  return { institution: INSTITUTIONS.get(key) };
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
  authors: (params) => heldRanking("authors", params),
  institutions: (params) => heldRanking("institutions", params),
  countries: (params) => heldRanking("countries", params),
  collaboration: heldNetwork,
  institution: heldInstitution,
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
  opensInstitution: (key) => INSTITUTIONS.has(key),
  filters: Boolean(DATA.works),
  whole: false,
};
