// Corrections, and the refusals and warnings about them, as sentences with names and links.

import { date, html, joined, text } from "../shared/elements.js";
import { personLink } from "../shared/persons.js";
import { address } from "../shared/router.js";
import { count, number } from "../shared/words.js";

const ROWS_CITED = 5;

const titleOf = (item) => ["“", html("a", { href: address("record", { key: item.key }) }, text(item.title || item.key)), "”"];
const authorOf = (mention) => personLink(mention.person.id, mention.spelling);

/** Show what a correction names: a mention, a record, a person or plain text. */
function thing(item) {
  if (item.kind === "mention") return [authorOf(item), " on ", titleOf(item)];
  if (item.kind === "record") return [titleOf(item), " ", html("code.soft", item.key)];
  return item.kind === "person" ? [personLink(item.id, item.name), " ", html("code.soft", item.as)] : html("b", text(item.text));
}

const VERBS = {
  move: "moves to",
  merge: "merges into",
  name: "is named",
  same: "is the same person as",
  different: "is another person than",
  duplicate: "is one work with",
  distinct: "is another work than",
  institution: "belongs to the institution",
};

export const verbAndObject = (row) => [VERBS[row.action], " ", row.action === "move" && row.other === "new" ? html("b", "a new person") : thing(row.object)];
export const correctionWords = (row) => [row.withdraw && html("b", "Withdraw: "), thing(row.subject), " ", verbAndObject(row)];

export const noteAndDate = ({ note, date: made, file }) =>
  html("div.small.soft", joined([date(made) || "No date", file && ["from ", text(file)], note && text(note)], " · "));

function mentionList({ mentions, mention_count }) {
  return [joined(mentions.map(thing)), mention_count > mentions.length && `; and ${number(mention_count - mentions.length)} more`];
}

/** The sentence for each kind of notice in corrections/notices.py. Any other kind comes with its own words. */
const CAUSES = {
  "one record": ({ mentions: [one, other] }) => one?.kind === "mention" && other?.kind === "mention" &&
    [authorOf(one), " and ", authorOf(other), " are both authors of ", titleOf(one), ", so they are two persons."],
  "same and different": (notice) => ["The decisions about ", mentionList(notice), " contradict each other."],
  "one work and two": () => "These records cannot be both one work and two.",
  emptied: () => "Other decisions take every record from this person.",
  "left out": (notice) => ["The merge leaves out ", mentionList(notice), ", since both persons are authors of that record."],
  "drew along": (notice) => [`${count(notice.mention_count, "other record")} followed: `, mentionList(notice), "."],
  taken: (notice) => ["Other decisions take from this person: ", mentionList(notice), "."],
};

function sentence([first, ...more]) {
  const opening = { ...first, text: first.text.replace(/^[a-z]+\b(?![#/:])/, (word) => word[0].toUpperCase() + word.slice(1)) };
  return [[opening, ...more].map((part) => (part.kind === "text" ? part.text : thing(part))), "."];
}

/** Show a refusal or a warning, with a link to each decision that it is about. */
export function noticeWords(notice) {
  const cited = (row) => html("li", correctionWords(row), " · ", html("a.nowrap", { href: address("corrections", { row: row.id }) }, "Show this decision"));
  const more = notice.rows.length - ROWS_CITED;
  return [
    CAUSES[notice.kind]?.(notice) || sentence(notice.words),
    notice.rows.length > 0 && html("ul.cited", notice.rows.slice(0, ROWS_CITED).map(cited), more > 0 && html("li", `and ${number(more)} more`)),
  ];
}

/** Say why the server did not store a decision. */
export const refusalWords = (error) => html("div", html("b", "Not saved. "), error.notice ? noticeWords(error.notice) : error.message);
