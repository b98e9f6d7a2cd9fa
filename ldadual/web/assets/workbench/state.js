// What may change while a page is open: the published result, the pending decisions, and a running
// update. The server holds all of it, and every tab polls for it.

import { document } from "../shared/browser.js";
import { button, byId, html, redrawLive } from "../shared/elements.js";
import { notice, showResult, toast } from "../shared/frame.js";
import { route } from "../shared/router.js";
import { get, post } from "./server.js";
import { refusalWords } from "./wording.js";

export const POLL = { idle: 1500, applying: 150 }; // ms; chosen by hand

export const state = JSON.parse(byId("data").textContent);
/** The result that the view on the screen was drawn from. */
export const viewed = { result: null };
/** Each is called with the state before a change, and returns true if it has left the view. */
export const stateListeners = [];
let lastCall = Promise.resolve();

/** Calls that return the state go one at a time, so that an older answer never overtakes a newer. */
export function inTurn(call) {
  const done = lastCall.then(call).then((answer) => {
    adopt(answer.state);
    return answer;
  });
  lastCall = done.catch(() => {});
  return done;
}

function adopt(next) {
  if (JSON.stringify(next) === JSON.stringify(state)) return;
  const before = { ...state };
  Object.assign(state, next);
  showResult(state);
  redrawLive();
  if (!stateListeners.some((listener) => listener(before))) noticeNewResult();
}

export function noticeNewResult() {
  const stale = viewed.result && viewed.result !== state.result;
  if (stale && byId("notice-result")) return;
  notice("result", "warning", stale && [
    html("span", html("b", "A new result has been published. "), "This view still shows the one before."),
    button("button.small", "Show the new result", route),
  ]);
}

export async function refreshState() {
  try {
    await inTurn(() => get("state"));
    notice("server");
  } catch (error) {
    if (byId("notice-server")?.textContent !== error.message) notice("server", "failed", error.message);
  }
}

export async function poll() {
  if (!document.hidden) await refreshState();
  setTimeout(poll, state.applying.running ? POLL.applying : POLL.idle);
}

/** Store one decision. `rows` are corrections, as `[action, mention, other]`. Throws if it is refused. */
export const decide = (rows, { note, replaces } = {}) => save("decide", () => ({ rows, note, replaces: replaces?.() }));

async function save(path, body, done) {
  const { result } = viewed;
  const { saved } = await inTurn(() => post(path, { result, ...body() }));
  toast(done ?? [html("span", "Saved. It is pending until you apply it."), button("button.link", "Undo", () => undo(saved))]);
}

/** Show the reason if `promise` fails. */
export const telling = (promise) => promise.catch((error) => toast(refusalWords(error), { failed: true }));

/** Withdraw stored rows, or put withdrawn ones back in force. */
export const withdraw = (ids) => telling(save("withdraw", () => ({ ids: ids.join(" ") })));
export const restore = (ids, done) => telling(save("restore", () => ({ ids: ids.join(" ") }), done));

/** Take back a pending decision. */
export const undo = (id) => telling(inTurn(() => post("undo", { id })).then(() => toast("Undone.")));

/** The pending decisions with a row that passes `test`. */
export const pendingWith = (test) => state.pending.filter((decision) => decision.rows.some(test));

/** The pending decision that takes one of `actions` on the two, in either order. */
export function pendingBetween(actions, one, other) {
  const names = (row) => (row.mention === one && row.other === other) || (row.mention === other && row.other === one);
  return pendingWith((row) => !row.withdraw && actions.includes(row.action) && names(row)).at(-1);
}

/** Give, change or take back the answer to an either-or question. */
export function choose(actions, one, other, rows, note) {
  const earlier = () => pendingBetween(actions, one, other)?.id;
  if (rows) return telling(decide(rows, { note, replaces: earlier }));
  if (earlier()) return undo(earlier());
}

const SAMENESS = ["same", "different"];

export const answers = {
  open: !state.read_only,
  of: (question) => pendingBetween(SAMENESS, question.mention, question.other)?.rows[0].action,
  set(question, action) {
    const rows = action && [question.mention, ...question.more_mentions].map((mention) => [action, mention, question.other]);
    choose(SAMENESS, question.mention, question.other, rows, `Review: ${question.finding}`);
  },
  badge: () => html("span.badge.pending", "pending"),
};
