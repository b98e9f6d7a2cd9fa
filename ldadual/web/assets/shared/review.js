// The review queue. `app.answers` keeps what is answered: the browser for a report, the server for the workbench.

import { app } from "./app.js";
import { bar } from "./charts.js";
import { button, byId, empty, facts, heading, html, joined, key, live, soft, text } from "./elements.js";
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

/** A card that the keys below can reach and answer. They act on the one that is outlined. */
export function answerable(index, outlined, ...content) {
  const focusin = ({ currentTarget }) => markCurrent(currentTarget);
  return html(`article.card.question${outlined ? ".current" : ""}`, { tabindex: -1, "aria-label": `Question ${index + 1}`, focusin }, content);
}

function questionCard(question, index) {
  const common = Object.values(question.common).flatMap((texts) => texts.slice(0, 3));
  const choice = (action) => button(`button.choice.${action}`, action,
    () => app.answers.set(question, app.answers.of(question) === action ? null : action),
    { "aria-pressed": `${app.answers.of(question) === action}`, "data-key": `${action} ${index}` });
  return answerable(index, index === 0,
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

/** The height of the part of a card that is on the screen, and not under the bar at the top. */
function heightInView(node) {
  const box = node.getBoundingClientRect();
  return Math.min(box.bottom, globalThis.innerHeight) - Math.max(box.top, byId("top").getBoundingClientRect().bottom, 0);
}

let followedTo; // the scroll position that the outline has followed

/** When the outlined question is mostly scrolled away, outline one that is in view. */
function followScrolling() {
  if (followedTo === globalThis.scrollY) return;
  followedTo = globalThis.scrollY;
  const marked = main.querySelector(".current");
  const asks = (node) => inSight(node.querySelector(".asks"));
  if (!marked || asks(marked) || 2 * heightInView(marked) >= Math.min(marked.offsetHeight, globalThis.innerHeight)) return;
  const shown = questionCards().filter((node) => heightInView(node) > 0);
  markCurrent(shown.find(asks) ?? shown.sort((one, other) => heightInView(other) - heightInView(one))[0] ?? marked);
}

function stepQuestion(from, by) {
  const cards = questionCards();
  const next = cards[cards.indexOf(from) + by] ?? from;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
  if (next && !inSight(next.querySelector(".asks"))) next.scrollIntoView({ block: "start" });
  followedTo = globalThis.scrollY;
}

/** The outlined question, brought up to date first: a key can arrive before the scroll event does. */
function outlinedQuestion() {
  followScrolling();
  return main.querySelector(".current");
}

/** The first press of j or k gives the outlined question the focus, and the next ones move. */
const moveKey = (by) => () => stepQuestion(outlinedQuestion(), main.querySelector(".question:focus-within") ? by : 0);

/** Answer the outlined question and no other. If it cannot be seen, only bring it into view. */
const answerKey = (action) => () => {
  const node = outlinedQuestion();
  const choice = node?.querySelector(`.choice.${action}`);
  if (!choice) return;
  if (heightInView(node) <= 0) return stepQuestion(node, 0);
  if (choice.ariaPressed !== "true") choice.click();
  stepQuestion(node, 1);
};

export const QUESTION_KEYS = { j: moveKey(1), k: moveKey(-1), s: answerKey("same"), d: answerKey("different") };

export const keysHint = (same, different) => html("span.soft.small.wide",
  joined(Object.entries({ j: "next", k: "previous", s: same, d: different }).map(([letter, words]) => [key(letter), " ", words]), "\u2003"));

addEventListener("scroll", followScrolling);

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
