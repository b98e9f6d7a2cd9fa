// Persons as every view shows them: links, counted lists and the columns of tables.

import { app } from "./app.js";
import { bar } from "./charts.js";
import { code, html, joined, nameText, soft, text } from "./elements.js";
import { address } from "./router.js";
import { number, yearSpan } from "./words.js";

/** A link to the person, or plain text if this page cannot open it. */
export function personLink(id, name) {
  const label = name ? nameText(name) : code(id);
  return id && app.source.opens(id) ? html("a", { href: address("person", { id }) }, label) : label;
}

/** `person` is `{id, name}`. */
export const personCell = (person) => [personLink(person.id, person.name), " ", html("code.soft.id", person.id)];

/** Texts with their counts, as links if they are persons. Those in `common` are marked. */
export function countedList(items, common = []) {
  const label = (item) => (item.id ? personLink(item.id, item.text) : nameText(item.text));
  const marked = (item) => (common.includes(item.id ?? item.text) ? html("mark", label(item)) : label(item));
  return joined(items.map((item) => [marked(item), item.records > 1 && soft(`\u00a0(${number(item.records)})`)]));
}

/** A share from 0 to 1, with a bar that turns amber and red as it falls. */
export function confidenceBar(value) {
  const level = value < 0.6 ? "low" : value < 0.9 ? "middle" : "high";
  return html("span.confidence", bar(value, level), value.toFixed(2));
}

/** Two short lines that help to tell a person from namesakes. */
export function knownBy(person) {
  return html("div.small",
    html("div.clamp", person.affiliations[0]?.text ?? person.topics[0]),
    html("div.soft.clamp", joined(person.coauthors.slice(0, 3).map((coauthor) => text(coauthor.text)))));
}

export const PERSON_COLUMNS = {
  person: { title: "Person", cell: personCell },
  records: { title: "Records", kind: "number", cell: (person) => number(person.mentions) },
  years: { title: "Years", kind: "number wide", cell: yearSpan },
  spellings: { title: "Spellings", kind: "below", cell: (person) => countedList(person.spellings) },
  knownBy: { title: "Known by", kind: "below", cell: knownBy },
  confidence: { title: "Confidence", kind: "number wide", cell: (person) => confidenceBar(person.confidence) },
};
