import { range } from "../../learn/random.ts";
import { judgedText } from "../../models/clean-post.ts";
import { atPrecision, precisionRecall } from "../curves.ts";
import { countsLine, type Evaluation, measureRows, type Trial } from "../evaluate.ts";
import { chart, curve, dot } from "./chart.ts";
import { html } from "./markup.ts";
import { counted, page, percent, section, table } from "./page.ts";

const WANTED_PRECISIONS = [0.6, 0.7, 0.8, 0.9, 0.95];
const MOST_POINTS = 400;
const ERRORS = 15;
const MOST_CHARACTERS = 300;

function calibrationSection({ calibration }: Evaluation) {
  const drawn = chart({ xName: "mean score", yName: "mean label" }, (scales) => [
    curve(
      scales,
      [
        [0, 0],
        [1, 1],
      ],
      "guide",
    ),
    curve(
      scales,
      calibration.map(({ score, judgement }) => [score, judgement]),
    ),
    calibration.map(({ score, judgement, posts }) =>
      dot(
        scales,
        [score, judgement],
        "calm",
        `${counted(posts)} posts: score ${score.toFixed(2)}, label ${judgement.toFixed(2)}`,
      ),
    ),
  ]);
  return section(
    "Calibration",
    "A dot for each tenth of the scale. On the dashed line, scores mean what the labels do.",
    drawn,
  );
}

function precisionSections({ scores, examples }: Trial, evaluation: Evaluation) {
  const points = precisionRecall(
    scores,
    examples.map(({ label }) => label),
  );
  const step = Math.ceil(points.length / MOST_POINTS);
  const drawn = chart({ xName: "recall", yName: "precision" }, (scales) => [
    curve(
      scales,
      points
        .filter((_, at) => (points.length - 1 - at) % step === 0)
        .map(({ recall, precision }) => [recall, precision]),
    ),
    dot(scales, [evaluation.recall, evaluation.precision], "bait", `threshold ${evaluation.threshold}`),
  ]);
  const wanted = new Set([...WANTED_PRECISIONS, evaluation.forPrecision?.wanted ?? 0.9].sort());
  const rows = [...wanted].map((precision) => {
    const point = atPrecision(points, precision);
    return [percent(precision), point?.threshold ?? "none", point ? percent(point.recall) : ""];
  });
  return [
    section(
      "Precision against recall",
      `Lowering the threshold finds more clickbait and raises more false alarms. The dot is ${evaluation.threshold}.`,
      drawn,
    ),
    section(
      "Choosing a threshold",
      html`The lowest <code>--threshold</code> that reaches each precision on these posts.`,
      table(["wanted precision", "threshold", "recall"], rows),
    ),
  ];
}

function errorSections({ scores, examples }: Trial) {
  const error = (post: number) => scores[post] - examples[post].label.mean;
  const order = range(scores.length).sort((a, b) => error(b) - error(a));
  const listed = (posts: Int32Array) =>
    table(
      ["post", "score", "label"],
      Array.from(posts.subarray(0, ERRORS), (at) => {
        const { id, post, label } = examples[at];
        const text = judgedText(post).slice(0, MOST_CHARACTERS).toWellFormed();
        return [
          html`<span title="id ${id}">${text || `(id ${id}, with no text)`}</span>`,
          scores[at].toFixed(2),
          label.mean.toFixed(2),
        ];
      }),
    );
  return [
    section(
      "Scored too high",
      "The posts whose scores are furthest above their labels.",
      listed(order.filter((post) => error(post) > 0)),
    ),
    section(
      "Scored too low",
      "The posts whose scores are furthest below their labels.",
      listed(order.filter((post) => error(post) < 0).reverse()),
    ),
  ];
}

/** The page of `evaluate --report`. `data` names what was measured on. */
export function evaluationReport(trial: Trial, evaluation: Evaluation, data: string): string {
  const { truePositives, falsePositives, falseNegatives, trueNegatives, threshold } = evaluation;
  const confusion = table(
    ["", "called clickbait", "called not"],
    [
      ["labelled clickbait", counted(truePositives), counted(falseNegatives)],
      ["labelled not", counted(falsePositives), counted(trueNegatives)],
    ],
  );
  const [precisionChart, thresholds] = precisionSections(trial, evaluation);
  const figures = {
    Accuracy: percent(evaluation.accuracy),
    Precision: percent(evaluation.precision),
    Recall: percent(evaluation.recall),
    F1: evaluation.f1.toFixed(3),
    "Mean squared error": evaluation.mse.toFixed(4),
  };
  return page(
    `How well ${trial.model} finds clickbait`,
    `On ${data}, at a threshold of ${threshold}. ${countsLine(evaluation)}`,
    figures,
    [
      html`<div class="pair">${calibrationSection(evaluation)}${precisionChart}
${section("Measures", "Intervals come from resampling the posts.", table(["measure", "value", "95% interval"], measureRows(evaluation)))}
<div>${section("Confusion table", `A score of ${threshold} or more is called clickbait.`, confusion)}${thresholds}</div></div>`,
      errorSections(trial),
    ],
  );
}
