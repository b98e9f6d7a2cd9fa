// The first view: the result in figures.

import { confidenceChart, traceChart } from "./charts.js";
import { card, code, date, facts, heading, html, tile } from "./elements.js";
import { VIEWS } from "./router.js";
import { number } from "./words.js";

function summaryView({ summary, convergence, left_out }) {
  const traced = convergence.some((chain) => chain.length);
  return [
    heading("Summary", summary.started && ["The run of ", date(summary.started), "."]),
    html("div.tiles",
      tile(number(summary.records), "records"),
      tile(number(summary.mentions), "mentions"),
      tile(number(summary.persons), "persons", "#authors"),
      summary.has_addresses && [tile(number(summary.institutions), "institutions", "#institutions"), tile(number(summary.countries), "countries", "#countries")],
      tile(number(summary.shared_names), "names shared by several persons", "#shared"),
      tile(number(summary.merged_persons), "persons with several spellings", "#merged")),
    html("div.pair",
      card("This result", "", facts({
        Files: summary.sources,
        Years: summary.years.join("–"),
        Names: number(summary.names),
        Method: summary.method,
        Topics: number(summary.topics),
        "Known ids": summary.known_ids.join(", ") || "none used",
        Corrections: number(summary.corrections),
        "Shown by": `ldadual ${summary.version}`,
      })),
      left_out ? leftOutCard(left_out) : firstStepsCard()),
    html("div.pair",
      card("Confidence", "Mentions, by how sure the run is of their person.",
        confidenceChart(summary.confidence)),
      card("The sampler's convergence", "Perplexity by iteration, one line a chain. It levels off as the topics settle.",
        traced ? traceChart(convergence) : html("p", "The sampler made no iterations."))),
  ];
}

function leftOutCard(lines) {
  const told = lines.length ? lines : ["Nothing but lesser co-authors and venues, and the ends of very long texts."];
  return card("What this report leaves out", "",
    html("ul", { id: "left-out" }, told.map((line) => html("li", line))),
    html("p.soft", code("ldadual serve DIR"), " shows the whole result, and stores corrections."));
}

function firstStepsCard() {
  const step = (href, label, words) => html("li", html("div", html("a", { href }, label), html("div.soft.small", words)));
  return card("Where to begin", "", html("ul.rows",
    step("#review", "Answer the review queue", "The doubtful decisions, those that move most records first."),
    step("#authors", "Check the top authors", "A person's page shows the least sure records, and who may be the same."),
    step("#corrections", "Apply your corrections", "Each is saved at once, and waits until you or the next run applies it.")));
}

VIEWS.set("summary", { title: "Summary", draw: summaryView, loading: "Counting persons and names" });
