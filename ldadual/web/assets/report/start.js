// Opening the report.

import { app } from "../shared/app.js";
import { button, byId, live, redrawLive, replace } from "../shared/elements.js";
import { browsingViews, showResult, start } from "../shared/frame.js";
import { count } from "../shared/words.js";
import { answeredQuestions, answers, downloadAnswers, forgetStored, readAnswers } from "./answers.js";
import { DATA } from "./data.js";
import { source } from "./source.js";

// Each of these adds its views to `VIEWS`.
import "../shared/summary.js";
import "../shared/rankings.js";
import "../shared/institution.js";
import "../shared/collaboration.js";
import "../shared/lists.js";
import "../shared/search.js";
import "../shared/person.js";
import "../shared/review.js";

function downloadButton() {
  const given = answeredQuestions().length;
  return button("button.primary", given ? `Download ${count(given, "answer")}` : "Download answers", downloadAnswers,
    { disabled: !given && "", "data-key": "download" });
}

Object.assign(app, { source, answers });
readAnswers();
forgetStored();
addEventListener("storage", () => {
  readAnswers();
  redrawLive();
});
showResult(DATA.summary);
replace(byId("tools"), live("div", downloadButton));
start(
  { Browse: browsingViews(DATA.summary), Curate: ["review", "changes"] },
  "Search names, ids, titles, institutions and affiliations",
);
