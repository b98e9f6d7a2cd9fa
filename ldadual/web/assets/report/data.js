// The report's data, which the page holds.

import { byId } from "../shared/elements.js";

export const DATA = JSON.parse(byId("data").textContent);
export const PERSONS = new Map(DATA.persons.map((person) => [person.id, person]));
export const INSTITUTIONS = new Map(DATA.places.described.map((institution) => [institution.key, institution]));
const PAGE_SIZE = 25;

export const personsAt = (ids) => ids.map((id) => PERSONS.get(id)).filter(Boolean);

/** One page of `items`, which are the first of `total`. */
export function pageOf(items, params, total = items.length, size = PAGE_SIZE) {
  const page = Math.min(Math.max(parseInt(params.page) || 1, 1), Math.ceil(items.length / size) || 1);
  return { rows: items.slice((page - 1) * size, page * size), page, size, total, held: items.length };
}
