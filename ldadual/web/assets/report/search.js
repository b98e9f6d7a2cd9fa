// Searching the persons, records and institutions that the report holds.

import { code, html } from "../shared/elements.js";
import { count, number } from "../shared/words.js";
import { DATA, pageOf } from "./data.js";

/** Lower case without accents. `DATA.letters` folds those, such as ø, that Unicode does not. */
function fold(words) {
  const bare = words.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  return bare.replace(/[^\0-\x7f]/g, (letter) => DATA.letters[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

let searchable;

/** The page's persons and records with their folded texts, built at the first search. */
function searchIndex() {
  const brief = DATA.listed.map(([id, mentions, ...texts]) => ({
    id, mentions, name: texts[0], spellings: texts.map((spelling) => ({ text: spelling })),
    years: {}, coauthors: [], affiliations: [], topics: [], known_ids: [],
  }));
  const persons = [...DATA.persons, ...brief].sort((one, other) => other.mentions - one.mentions);
  const records = new Map();
  for (const { id, name, records: own } of DATA.persons) {
    for (const record of own) {
      if (!records.has(record.key)) records.set(record.key, { ...record, mention: null, authors: [] });
      records.get(record.key).authors.push({ id, name });
    }
  }
  const entries = (items, texts) => items.map((item) => ({ item, texts: texts(item).map((each) => ` ${fold(each)} `) }));
  const textsOf = (items) => items.map((item) => item.text);
  return {
    name: entries(persons, (person) => [person.id, person.name, ...person.known_ids, ...textsOf(person.spellings)]),
    institution: entries(DATA.places.described, (each) => [each.name, each.ror, ...textsOf(each.spellings)]),
    title: entries([...records.values()], (record) => [record.title, record.key]),
    affiliation: entries(persons, (person) => textsOf(person.affiliations)),
  };
}

/** A text with just these words comes first, then one with all of them, then one with their starts.
 * Each typed word needs a word of its own, so the W of `w wang` is not that of Wang. */
function matching(entries, words) {
  const needed = words.map((word) => words.filter((other) => other.startsWith(word)).length);
  const starts = (folded) => words.every((word, index) => folded.split(` ${word}`).length > needed[index]);
  const whole = (folded) => words.every((word) => folded.includes(` ${word} `)) && starts(folded);
  const exact = (folded) => folded.length === words.join(" ").length + 2 && whole(folded);
  const tests = [exact, whole, starts];
  const tiers = tests.map(() => []);
  for (const { item, texts } of entries) tiers[tests.findIndex((test) => texts.some(test))]?.push(item);
  return tiers;
}

/** Read a text as initials and a surname, as `_as_initials` in query/search.py does. `certain` says
 * that its capitals or full stops show the initials. Gives nothing if it cannot be read so. */
function asInitials(text) {
  const parts = text.match(/[^\s,;.-]+/g) ?? [];
  const isUpper = (each) => each === each.toUpperCase() && each !== each.toLowerCase();
  const short = parts.filter((part) => part.length <= (parts.length === 2 ? 3 : 1));
  const shown = short.filter((part) => text.includes(`${part}.`) || (isUpper(part) && !isUpper(text)));
  const initials = shown.length ? shown : short;
  const others = parts.filter((part) => !initials.includes(part));
  if (initials.length && others.length === 1) return { words: [...fold(initials.join("")), fold(others[0])], certain: shown.length > 0 };
}

/** The folded words of a spelling, with the surname last. */
function givenFirst(spelling) {
  const read = asInitials(spelling);
  return read?.certain ? read.words : fold(spelling.split(",").reverse().join(" ")).split(" ");
}

/** As `matching`, but initials must start the given names, so `W. Wang` does not find Wang Wu. */
function matchingNames(entries, words, query) {
  const [exact, whole, starts] = matching(entries, words);
  const found = new Set([...exact, ...whole]);
  const typed = asInitials(query);
  if (!typed || (!typed.certain && found.size + starts.length)) return [exact, whole, starts];
  const [initials, surname] = [typed.words.slice(0, -1), typed.words.at(-1)];
  const fits = (name) => name.pop() === surname && initials.every((initial, place) => name[place]?.startsWith(initial));
  const fitting = matching(entries, [surname]).flat().filter(({ spellings }) => spellings.some(({ text }) => fits(givenFirst(text))));
  return [exact, whole, fitting.length ? fitting.filter((person) => !found.has(person)) : starts];
}

export function searchReport(params) {
  searchable ??= searchIndex();
  const words = fold(params.q ?? "").split(" ").filter(Boolean);
  const groups = Object.entries(searchable)
    .filter(([by]) => words.length && (params.by ?? by) === by)
    .map(([by, entries]) => {
      const tiers = (by === "name" ? matchingNames : matching)(entries, words, params.q);
      return { by, of: { title: "records", institution: "institutions" }[by] ?? "persons", exact: tiers[0].length, ...pageOf(tiers.flat(), params) };
    })
    .filter((group) => group.total)
    .sort((one, other) => Boolean(other.exact) - Boolean(one.exact));
  return { groups, partial: partialWords() };
}

function partialWords() {
  const { persons, listed, summary } = DATA;
  const records = persons.reduce((sum, person) => sum + person.records.length, 0);
  return records < summary.mentions && [
    html("b", "This report is partial. "),
    `It can find ${number(persons.length + listed.length)} of ${count(summary.persons, "person")} by name, and open ${number(persons.length)}, with their latest records. `,
    code("ldadual serve DIR"), " searches the whole result.",
  ];
}
