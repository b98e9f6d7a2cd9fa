// The part of the view Changes that shows what verdicts on duplicates did to the figures.

import { card, html, shortList, soft } from "../shared/elements.js";
import { personCell } from "../shared/persons.js";
import { table } from "../shared/tables.js";
import { number } from "../shared/words.js";
import { correctionWords } from "./wording.js";

const change = (before, now) => (before === now ? soft(number(now)) : [soft(`${number(before) || "–"} → `), html("b", number(now) || "–")]);

export function appliedVerdicts({ rows, works, persons, person_count }) {
  const figure = (title, name) => ({ title, kind: "number", cell: (person) => change(person.before[name], person.now[name]) });
  const cited = persons.some((person) => person.now.citations !== null);
  const columns = [{ title: "Person", cell: personCell }, figure("Works", "works"), cited && figure("Citations", "citations"), cited && figure("h-index", "h_index")];
  return card("Verdicts on duplicates", ["Works in the result: ", change(...works)],
    shortList(rows, 5, (row) => html("li", html("div.decision", correctionWords(row)))),
    persons.length ? table(columns, persons) : html("p.soft", "They changed no person's figures."),
    person_count > persons.length && html("p.soft", `The figures of ${number(person_count - persons.length)} more persons have changed.`));
}
