import { addTally, BINS, emptyTally, type Tally, type Worst } from "../../batch/tally.ts";
import { causesOf } from "../../judge/causes.ts";
import type { Judge } from "../../judge/judge.ts";
import { judgedText } from "../../models/clean-post.ts";
import type { Explanation } from "../../verdict.ts";
import { chart, curve, roundTop } from "./chart.ts";
import { type Content, html } from "./markup.ts";
import { counted, page, percent, section, table } from "./page.ts";

/** How many of the highest-scoring rows the report shows, and so each tally must keep. */
export const WORST_SHOWN = 25;
const MOST_CHARACTERS = 300;

const meanScore = ({ total, scored }: Tally) => (scored ? (total / scored / 1e4).toFixed(2) : "n/a");

function spread({ histogram }: Tally, threshold: number) {
  const top = roundTop(Math.max(...histogram));
  return chart({ xName: "score", yName: "posts", top, width: 920 }, (scales) => [
    histogram.map((posts, bin) => {
      const [from, to] = [bin / BINS, (bin + 1) / BINS];
      const [left, up] = [scales.x(from) + 1, scales.y(posts)];
      return html`<rect class="${(from + to) / 2 >= threshold ? "bait" : "calm"}" x="${left}" y="${up}" width="${scales.x(to) - left - 1}" height="${scales.y(0) - up}"><title>${from} to ${to}: ${counted(posts)}</title></rect>`;
    }),
    curve(
      scales,
      [
        [threshold, 0],
        [threshold, top],
      ],
      "guide",
    ),
  ]);
}

function marked({ post, url }: Worst, { words }: Explanation): Content {
  const text = (typeof post === "string" ? post : judgedText(post)).slice(0, MOST_CHARACTERS).toWellFormed();
  const causes = causesOf({ words, clickbait: true })
    .sort((a, b) => a.start - b.start)
    .filter(({ end }) => end <= text.length);
  const parts = causes.map(
    (word, at) =>
      html`${text.slice(causes[at - 1]?.end ?? 0, word.start)}<mark title="+${word.effect.toFixed(2)}">${word.text}</mark>`,
  );
  const headline = [parts, text.slice(causes.at(-1)?.end ?? 0)];
  return url && /^https?:\/\//i.test(url) ? html`<a href="${url}" rel="noreferrer">${headline}</a>` : headline;
}

/** The page of `score --report`, from each source's tally. */
export async function scoreReport(
  tallies: ReadonlyMap<string, Tally>,
  judge: Judge,
  threshold: number,
): Promise<string> {
  const all = [...tallies.values()].reduce((sum, tally) => addTally(sum, tally, WORST_SHOWN), emptyTally());
  const explanations = await judge.explainAll(all.worst.map(({ post }) => post));
  const shareOf = ({ clickbait, scored }: Tally) => clickbait / scored;
  const sources = [...tallies]
    .sort(([, a], [, b]) => (shareOf(b) || 0) - (shareOf(a) || 0))
    .map(([source, tally]) => [
      source,
      counted(tally.scored),
      meanScore(tally),
      html`${percent(shareOf(tally))}<meter aria-hidden="true" value="${shareOf(tally) || 0}"></meter>`,
    ]);
  const { empty, language, unreadable } = all.declined;
  const figures = {
    "Posts judged": counted(all.scored),
    Clickbait: percent(shareOf(all)),
    "Mean score": meanScore(all),
    "Not judged": counted(all.rows - all.scored),
  };
  const about = [
    `Scored by ${judge.id}, from 0 (not baiting) to 1 (heavily); ${threshold} or more counts as clickbait. `,
    all.rows > all.scored &&
      `Not judged: ${counted(empty)} empty, ${counted(language)} in another language, ${counted(unreadable)} unreadable.`,
  ];
  const worst = all.worst.map((row, at) => [
    marked(row, explanations[at]),
    row.id.length > 24 ? `…${row.id.slice(-23)}` : row.id,
    row.score.toFixed(2),
  ]);
  return page("Clickbait report", about, figures, [
    section("The spread of scores", "The dashed line is the threshold.", spread(all, threshold)),
    section("By source", "The most baiting first.", table(["source", "judged", "mean score", "clickbait"], sources)),
    section(
      "The worst headlines",
      html`<mark>Marked</mark> words raise the score most.`,
      table(["headline", "id", "score"], worst),
    ),
  ]);
}
