// Rankings and networks under a filter, counted in the browser from the works that the report holds.
// The rules are those of ldadual/query, and a test compares the two.

import { FILTERS } from "../shared/filters.js";
import { DATA } from "./data.js";

let unpacked;

function rowsOf(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, columns[name][row]])));
}

/** The tables of ldadual/web/report_works.py. Each work gets its `authors` and `addresses`. */
async function unpack() {
  const bytes = Uint8Array.from(atob(DATA.works), (letter) => letter.charCodeAt(0));
  const tables = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const works = rowsOf(tables.works).map((work) => ({ ...work, type: tables.types[work.type], authors: [], addresses: [] }));
  for (const list of ["authors", "addresses"]) {
    for (const row of rowsOf(tables[list])) works[row.work][list].push(row);
  }
  const places = (columns) => rowsOf(columns).map((place) => ({ ...place, name: place.key }));
  return {
    works: works.filter((work) => work.stands),
    notices: tables.notices,
    authors: rowsOf(tables.persons),
    institutions: places(tables.institutions),
    countries: places(tables.countries),
  };
}

export const isFiltered = (params) => Boolean(DATA.works) && FILTERS.some((name) => params[name]?.trim());

const listed = (values = "") => values.split("\n").filter(Boolean);

function numberOf(name, places, column) {
  const exact = places.findIndex(({ key }) => key === name);
  const found = exact >= 0 ? exact : places.findIndex(({ key }) => key.toLowerCase() === name.toLowerCase());
  if (found < 0) throw new Error(`This report has no ${column} “${name}”. Give its name as the ranking has it.`);
  return found;
}

/** The works of the wanted years and types, and for each filter of places a test of an address. */
function select(held, params) {
  const [since, until, types] = [Number(params.since), Number(params.until), listed(params.type)];
  if (since && until && since > until) throw new Error(`The first year, ${since}, is later than the last, ${until}.`);
  const inYears = ({ year }) => (!since && !until) || (year !== null && year >= (since || 0) && year <= (until || Infinity));
  const ofType = ({ type }) => (types.length ? types.includes(type) : !held.notices.includes(type));
  const there = {};
  for (const [column, places] of [["institution", held.institutions], ["country", held.countries]]) {
    const wanted = listed(params[column]).map((name) => numberOf(name, places, column));
    if (wanted.length) there[column] = (address) => wanted.includes(address[column]);
  }
  return { works: held.works.filter((work) => inYears(work) && ofType(work)), there };
}

const isThere = (addresses, there) => Object.values(there).every((test) => addresses.some(test));
const distinct = (addresses, column) => new Set(addresses.map((address) => address[column]).filter((value) => value !== null));

/** An author's own addresses on the work decide or, without any, those that are tied to nobody. */
function authorCredits(work, there) {
  const byPerson = Map.groupBy(work.addresses, (address) => address.person);
  return work.authors
    .filter(({ person }) => isThere(byPerson.get(person) ?? byPerson.get(null) ?? [], there))
    .map((author) => ({ ...author, member: author.person, share: author.sharers ? 1 / author.sharers : 0, addresses: byPerson.get(author.person) }));
}

/** A filter keeps whole works, except that one of countries also chooses the institutions to list. */
function placeCredits(work, there, column) {
  if (!isThere(work.addresses, there)) return [];
  const [share, abroad] = [1 / distinct(work.addresses, column).size, distinct(work.addresses, "country").size > 1];
  const isListed = (address) => address[column] !== null && (column === "country" || (there.country?.(address) ?? true));
  return work.addresses.filter(isListed).map((address) => ({ ...address, member: address[column], share, abroad }));
}

/** Of a member's credits on one work, the first counts. */
function figures(credits) {
  const counted = [...Map.groupBy(credits, (credit) => credit.work).values()].map((own) => own[0]);
  const sum = (value) => counted.reduce((total, credit) => total + value(credit), 0);
  const cited = counted.map(({ work }) => work.citations).filter((citations) => citations !== null).sort((one, other) => other - one);
  const years = [...distinct(credits, "record_year")].sort((one, other) => one - other);
  return {
    works: counted.length,
    fractional: Math.round(1000 * sum((credit) => credit.share)) / 1000,
    first_author: sum((credit) => Boolean(credit.is_first)),
    last_author: sum((credit) => Boolean(credit.is_last)),
    citations: cited.length ? sum(({ work }) => work.citations ?? 0) : null,
    h_index: cited.length ? cited.filter((citations, place) => citations > place).length : null,
    retracted: sum(({ work }) => work.retracted),
    persons: distinct(credits, "person").size,
    international: Math.round(1000 * sum((credit) => Boolean(credit.abroad)) / counted.length) / 1000,
    first_year: years[0] ?? null,
    last_year: years.at(-1) ?? null,
  };
}

function mainInstitution(held, credits) {
  const addresses = credits.flatMap((credit) => credit.addresses ?? []).filter(({ institution }) => institution !== null);
  const [most] = [...Map.groupBy(addresses, (address) => address.institution).values()].sort((one, other) => other.length - one.length);
  return most && { institution: held.institutions[most[0].institution].name, country: held.countries[most[0].country]?.name };
}

/** Empty cells come last. Ties are broken by works, and then by id. */
function sorted(rows, { sort = "works", order }) {
  const sign = order ? -1 : 1;
  const byValue = (one, other) => (sort === "name" ? one.name.localeCompare(other.name, "en") : other[sort] - one[sort]);
  const byId = (one, other) => (one.id ? (one.id < other.id ? -1 : 1) : one.member - other.member);
  return rows.sort((one, other) => (one[sort] === null) - (other[sort] === null) || sign * (byValue(one, other) || other.works - one.works || byId(one, other)));
}

function coverage(works, column) {
  const addressed = works.filter((work) => work.addresses.length);
  const unresolved = addressed.filter((work) => !distinct(work.addresses, column).size).length;
  return { works: works.length, without_address: works.length - addressed.length, unresolved };
}

/** Every row of the ranking `of` authors, institutions or countries, each with its `credits`. */
export async function countRanking(of, params) {
  const held = await (unpacked ??= unpack());
  const { works, there } = select(held, params);
  const column = { institutions: "institution", countries: "country" }[of];
  const credits = works.flatMap((work) => (column ? placeCredits(work, there, column) : authorCredits(work, there)).map((credit) => Object.assign(credit, { work })));
  const rows = [...Map.groupBy(credits, (credit) => credit.member)].map(([member, own]) => ({
    ...held[of][member], member, credits: own, ...figures(own),
    ...(column ? { country: held.countries[held[of][member].country]?.name } : mainInstitution(held, own)),
  }));
  return { rows: sorted(rows, params), coverage: column && coverage(works.filter((work) => isThere(work.addresses, there)), column) };
}

/** The `most` institutions or countries by works, and the works that each two of them share. */
export async function countNetwork(of, params, most) {
  const { rows, coverage } = await countRanking(of, { ...params, sort: "works", order: null });
  const nodes = rows.slice(0, most);
  const works = nodes.map((node) => distinct(node.credits, "work"));
  const edges = works.flatMap((own, source) => works.map((other, target) =>
    ({ source, target, weight: source < target ? [...other].filter((work) => own.has(work)).length : 0 })));
  return { nodes, edges: edges.filter((edge) => edge.weight), total: rows.length, coverage };
}
