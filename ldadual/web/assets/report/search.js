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

/** As `matching`, and then the names of which the short one of two words may be the initials, as in
 * `Ciampi IA`. Without capitals to show that, they are tried only if nothing else matches. */
function matchingNames(entries, words, query) {
  const tiers = matching(entries, words);
  const found = new Set(tiers.flat());
  if (words.length !== 2 || (found.size && !/\b[A-Z]{2,3}\b/.test(query))) return tiers;
  const spelledOut = words.flatMap((word) => (word.length <= 3 ? [...word] : word));
  return [...tiers, matching(entries, spelledOut).flat().filter((person) => !found.has(person))];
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
