// A report's answers. The browser keeps each under a key of its own, so that two tabs cannot
// overwrite each other, and a later report on the same bibliography finds them.

import { code, date, html, redrawLive } from "../shared/elements.js";
import { notice } from "../shared/frame.js";
import { DATA } from "./data.js";

const QUESTIONS = [...DATA.questions, ...DATA.disagreements];
const PREFIX = "ldadual answer ";

/** By key: `{action, folder, question}`. */
const saved = new Map();

/** Returns false if the browser lets a local file keep nothing. */
function withStorage(use) {
  try {
    use(localStorage);
    return true;
  } catch {
    return false;
  }
}

function store(name, answer) {
  if (answer) saved.set(name, answer);
  else saved.delete(name);
  if (!withStorage((storage) => (answer ? storage.setItem(PREFIX + name, JSON.stringify(answer)) : storage.removeItem(PREFIX + name)))) {
    notice("storage", "warning", "This browser keeps nothing for a local file. Download your answers before you close the page.");
  }
}

export function readAnswers() {
  withStorage((storage) => {
    const names = Object.keys(storage).filter((name) => name.startsWith(PREFIX));
    saved.clear();
    for (const name of names) saved.set(name.slice(PREFIX.length), JSON.parse(storage.getItem(name)));
  });
}

/** Forget the answers that a run has stored in the meantime. */
export function forgetStored() {
  const stored = new Set(DATA.stored.map(({ action, mention, other }) => JSON.stringify([action, mention, other])));
  for (const [name, { action, folder, question }] of saved) {
    if (folder === DATA.folder && stored.has(JSON.stringify([action, question.mention, question.other]))) store(name, null);
  }
}

/** A question is known by its persons or, if their ids have changed, by its two records. */
function nameOf(question) {
  const sameRecords = ([, answer]) => ["mention", "other", "note"].every((part) => answer.question[part] === question[part]);
  return saved.has(question.key) ? question.key : ([...saved].find(sameRecords)?.[0] ?? question.key);
}

/** The questions that were answered in other reports on this folder, and that this one does not ask. */
export function earlierQuestions() {
  const asked = new Set(QUESTIONS.map(nameOf));
  return [...saved].filter(([name, answer]) => answer.folder === DATA.folder && !asked.has(name)).map(([, answer]) => answer.question);
}

export const answeredQuestions = () => [...earlierQuestions(), ...QUESTIONS].filter(answers.of);

export function downloadAnswers() {
  const rows = answeredQuestions().flatMap((question) => question.open_rows.map((row) => answers.of(question) + row));
  const href = URL.createObjectURL(new Blob(["action,mention,other,note\n", ...rows], { type: "text/csv" }));
  html("a", { href, download: "corrections.csv" }).click();
}

export const answers = {
  open: true,
  of: (question) => saved.get(nameOf(question))?.action,
  set(question, action) {
    const name = nameOf(question);
    store(name, action && { action, folder: DATA.folder, question: { ...question, key: name } });
    redrawLive();
  },
  badge: () => null,
  help: () => html("p.notice.info", html("span",
    DATA.summary.started && ["These questions are from the run of ", date(DATA.summary.started), ". "],
    "Download your answers, and add them to the stored corrections with ",
    code("ldadual update --out DIR --add-corrections corrections.csv"))),
};
