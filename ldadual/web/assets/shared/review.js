// The review queue. `app.answers` keeps what is answered: the browser for a report, the server for the workbench.

import { app } from "./app.js";
import { bar } from "./charts.js";
import { button, empty, facts, heading, html, joined, key, live, soft, text } from "./elements.js";
import { inSight } from "./keys.js";
import { countedList, personLink } from "./persons.js";
import { address, changed, main, VIEWS } from "./router.js";
import { count, percent, yearSpan } from "./words.js";

function sideCard(side, common) {
  const record = (item) => [item.year && soft(`${item.year} `), text(item.title || item.mention)];
  const others = side.records.filter((item) => item.mention !== side.anchor.mention).slice(0, 2);
  return html("div.side",
    html("div.row",
      html("h3", text(side.anchor.spelling), " ", soft(joined([count(side.mentions, "record"), yearSpan(side)], ", "))),
      personLink(side.person)),
    html("div",
      html("b", text(side.anchor.title)),
      html("div.soft", joined([side.anchor.venue && text(side.anchor.venue), side.anchor.year, html("code.soft", side.anchor.mention)], " · "))),
    facts({
      Spellings: side.spellings.length > 1 && countedList(side.spellings),
      "Known ids": side.known_ids.join(", "),
      "Co-authors": countedList(side.coauthors, common["co-authors"]),
      Venues: countedList(side.venues.slice(0, 3), common.venues),
      Affiliations: side.affiliations.slice(0, 2).map((item) => html("div.clamp.two", countedList([item], common.affiliations))),
      "Also wrote": others.map((item) => html("div.clamp", { title: item.title }, record(item))),
    }));
}

/** A card that the keys below can reach and answer. */
export function answerable(index, ...content) {
  const focusin = ({ currentTarget }) => markCurrent(currentTarget);
  return html("article.card.question", { tabindex: -1, "aria-label": `Question ${index + 1}`, focusin }, content);
}

function questionCard(question, index) {
  const common = Object.values(question.common).flatMap((texts) => texts.slice(0, 3));
  const choice = (action) => button(`button.choice.${action}`, action,
    () => app.answers.set(question, app.answers.of(question) === action ? null : action),
    { "aria-pressed": `${app.answers.of(question) === action}`, "data-key": `${action} ${index}` });
  return answerable(index,
    html("div.row.asks",
      html("div",
        html("h2", `${index + 1}. `, question.finding),
        html("p.soft.small", `Doubt ${percent(question.doubt)}, ${count(question.at_stake, "mention")} at stake. `,
          VIEWS.has("compare") && html("a", { href: address("compare", { a: question.mention, b: question.other }) }, "Compare in full"))),
      app.answers.open && live("div.buttons", () => [app.answers.of(question) && app.answers.badge(), choice("same"), choice("different")])),
    html("p.small.clamp.two", common.length ? [soft("In common: "), joined(common.map((item) => html("mark", text(item))))] : soft("No co-author or venue in common.")),
    html("div.pair", question.sides.map((side) => sideCard(side, question.common))));
}

const questionCards = () => [...main.querySelectorAll(".question")];

function markCurrent(node) {
  main.querySelector(".current")?.classList.remove("current");
  node?.classList.add("current");
}

/** The question that a key acts on: the marked one while its buttons are in view, or else the first such. */
function questionInView() {
  const asks = (node) => inSight(node.querySelector(".asks"));
  const fills = (node) => {
    const box = node.getBoundingClientRect();
    return box.top < globalThis.innerHeight / 2 && box.bottom > globalThis.innerHeight / 2;
  };
  const marked = main.querySelector(".current");
  return marked && asks(marked) ? marked : (questionCards().find(asks) ?? questionCards().find(fills));
}

function stepQuestion(from, by) {
  const cards = questionCards();
  const next = cards[cards.indexOf(from) + by] ?? from;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: next.offsetHeight > globalThis.innerHeight - 100 ? "start" : "nearest" });
}

/** The first press of j or k marks a question, and the next ones move. */
const moveKey = (by) => () => stepQuestion(questionInView(), main.querySelector(".current") ? by : 0);

const answerKey = (action) => () => {
  const node = questionInView();
  const choice = node?.querySelector(`.choice.${action}`);
  if (!choice) return;
  if (choice.ariaPressed !== "true") choice.click();
  stepQuestion(node, 1);
};

export const QUESTION_KEYS = { j: moveKey(1), k: moveKey(-1), s: answerKey("same"), d: answerKey("different") };

export const keysHint = (same, different) => html("span.soft.small.wide",
  joined(Object.entries({ j: "next", k: "previous", s: same, d: different }).map(([letter, words]) => [key(letter), " ", words]), "\u2003"));

addEventListener("scroll", () => main.querySelector(".current") && markCurrent(questionInView() ?? main.querySelector(".current")));

function reviewView({ questions, disagreements, earlier = [], limit }) {
  const all = [...questions, ...disagreements, ...earlier];
  const cards = (own) => own.map((question) => questionCard(question, all.indexOf(question)));
  const section = (own, title, lead) => own.length > 0 && [html("div.heading", html("h2", title), html("p", lead)), cards(own)];
  const progress = () => {
    const done = all.filter(app.answers.of).length;
    return [html("b", `${done} of ${all.length} answered`), bar(done / all.length)];
  };
  return [
    heading("Review", "Are the two sides one person? An answer binds the two records in bold, and the others follow them."),
    app.answers.help?.(),
    !all.length && empty("No decision is in doubt."),
    all.length > 0 && app.answers.open && html("div.row",
      live("div.buttons", progress),
      keysHint("same", "different")),
    cards(questions),
    section(disagreements, "Where the evidence disagrees with known ids", "Either the id or the evidence is wrong. A correction outranks the id."),
    section(earlier, "Answered in an earlier report", "This run does not ask these questions. The download holds their answers too."),
    [questions.length, disagreements.length].includes(limit) && html("a.button", { href: changed({ limit: 2 * limit }) }, "Find more questions"),
  ];
}

VIEWS.set("review", {
  title: "Review",
  draw: reviewView,
  loading: "Looking for the decisions most in doubt",
  keys: QUESTION_KEYS,
});
