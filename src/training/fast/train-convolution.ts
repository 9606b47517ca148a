import { measure } from "../../evaluation/metrics.ts";
import { calibrate } from "../../learn/calibrate.ts";
import { range, seeded } from "../../learn/random.ts";
import { type Tensors, vector } from "../../learn/safetensors.ts";
import { deviationOf, meanOf, sharesOf } from "../../models/encoder/levels.ts";
import { pieceHash } from "../../models/fast/pieces.ts";
import { type FastSettings, fastModel, logistic } from "../../models/fast/scorer.ts";
import { tensorData, type Weights } from "../../models/model-file.ts";
import { Graph } from "../../neural/graph.ts";
import { lengthBuckets } from "../../neural/length-buckets.ts";
import { binaryCrossEntropy } from "../../neural/losses.ts";
import { add, mul, sub } from "../../neural/ops/arithmetic.ts";
import { mean } from "../../neural/ops/reductions.ts";
import { adamW } from "../../neural/optimisers.ts";
import { openSession } from "../../neural/session.ts";
import { trainNetwork, warmThenFall } from "../../neural/train-network.ts";
import type { Lessons } from "../teacher-labels.ts";
import type { TrainingOptions } from "../trainer.ts";
import { FEWEST_TO_CALIBRATE, inTuningSlice } from "../tuning-slice.ts";
import { baseEmbeddings } from "./base-embeddings.ts";
import { heldOutLine, type LabelledText } from "./from-nothing.ts";
import { batchOf, outputsOf, packTaps, paddedLength, tapsOf } from "./network.ts";
import { piecesOf } from "./piece-vocabulary.ts";

export interface NetworkOptions extends TrainingOptions {
  /** The pretrained encoder whose embeddings the taps are a function of. */
  base: string;
  epochs: number;
}

/** At 100 bytes each, these keep a model under 3 MB. */
const PIECES = 24_000;
const BATCH = 128;
const RATE = 1.5e-3;
/** The weight of the disagreement's squared error in the loss. */
const DISAGREEMENT = 0.5;

/** What to learn of each text. People's labels count twice, each time averaged with the teacher's where it has one. */
function lessonRows(labelled: readonly LabelledText[], lessons: Lessons) {
  const own = labelled.map(({ text, label }) => {
    const taught = lessons.get(text) ?? sharesOf(label);
    return { text, score: (label.mean + meanOf(taught)) / 2, disagreement: deviationOf(taught) };
  });
  const known = new Set(labelled.map(({ text }) => text));
  const taught = [...lessons]
    .filter(([text]) => !known.has(text))
    .map(([text, shares]) => ({ text, score: meanOf(shares), disagreement: deviationOf(shares) }));
  return taught.length > 0 ? [...own, ...own, ...taught] : own;
}

function loss(graph: Graph, length: string) {
  const { logit, disagreement } = outputsOf(graph, Number(length));
  const miss = sub(disagreement, graph.input("disagreement", ["batch", 1]));
  return mean(add(binaryCrossEntropy(logit, graph.input("score", ["batch", 1])), mul(mul(miss, miss), DISAGREEMENT)));
}

/** The network as plain JavaScript runs it: the embeddings and the layers that make the taps are left behind. */
export async function shipNetwork(
  weights: Tensors,
  pieces: readonly string[],
  threads: number,
): Promise<Weights<FastSettings>> {
  const graph = new Graph(weights);
  const session = await openSession({ taps: tapsOf(graph, graph.input("ids", ["batch"], "int32")) }, { threads });
  const { taps } = await session.run({ ids: vector(range(pieces.length)) });
  await session.close();
  const tensors: Tensors = { pieces: vector(Int32Array.from(pieces, pieceHash)), taps: packTaps(taps) };
  for (const head of ["score", "disagreement"]) {
    const parts = ["weight", "bias"].flatMap((part) => [...tensorData(weights, `${head}.${part}`, Float32Array)]);
    tensors[`head.${head}`] = vector(Float32Array.from(parts));
  }
  return { kind: "fast", settings: { letters: false }, tensors };
}

/** Learns a convolution on word pieces, from people's labels and a teacher's. The tuning slice picks the checkpoint and calibrates it. */
export async function trainConvolution(
  labelled: readonly LabelledText[],
  lessons: Lessons,
  options: NetworkOptions,
): Promise<Weights<FastSettings>> {
  const { base, epochs, seed, threads, progress } = options;
  const tuning = labelled.filter(({ text }) => inTuningSlice(text));
  const labels = tuning.map(({ label }) => label);
  const rows = lessonRows(
    labelled.filter(({ text }) => !inTuningSlice(text)),
    lessons,
  );
  const texts = rows.map(({ text }) => text);
  const { pieces, embeddings } = await baseEmbeddings(base, texts, PIECES);
  const ids = piecesOf(texts, pieces);
  const idsOf = (batch: readonly number[]) => batch.map((row) => ids[row]);
  const column = (batch: readonly number[], name: "score" | "disagreement") => ({
    shape: [batch.length, 1],
    data: Float32Array.from(batch, (row) => rows[row][name]),
  });
  const scoresOf = (model: Weights<FastSettings>) => {
    const { logit } = fastModel(model);
    return tuning.map(({ text }) => logistic(logit(text)));
  };
  // Most rows are the teacher's, on other kinds of text, which leaves scores shifted on the labelled kind.
  async function calibrated(weights: Tensors): Promise<Weights<FastSettings>> {
    const model = await shipNetwork(weights, pieces, threads);
    if (tuning.length < FEWEST_TO_CALIBRATE) return model;
    const { logit } = fastModel(model);
    const { slope, intercept } = calibrate(
      tuning.map(({ text }) => logit(text)),
      labels.map(({ mean }) => mean),
    );
    const head = tensorData(model.tensors, "head.score", Float32Array).map((weight) => slope * weight);
    head[head.length - 1] += intercept;
    return { ...model, tensors: { ...model.tensors, "head.score": vector(head) } };
  }
  const random = seeded(seed);
  // Lengths are blurred, so that a batch can show the network what length does to the score.
  const epoch = () =>
    lengthBuckets(
      ids.map(({ length }) => length + 4 * random()),
      BATCH,
      random,
    );

  const { weights } = await trainNetwork({
    stage: "fast",
    identity: [base, rows],
    weights: { base: embeddings },
    frozen: (name) => name === "base",
    seed,
    threads,
    progress,
    loss,
    optimiser: adamW(),
    rate: warmThenFall(RATE),
    averaging: { every: 10, keep: 0.99 },
    rounds: Array.from({ length: epochs }, epoch),
    bucket: (batch) => String(paddedLength(idsOf(batch))),
    feed: (batch) => ({
      ...batchOf(idsOf(batch)),
      score: column(batch, "score"),
      disagreement: column(batch, "disagreement"),
    }),
    ...(tuning.length > 0 && {
      error: async (latest) => measure(scoresOf(await calibrated(latest)), labels).mse,
    }),
  });
  const model = await calibrated(weights);
  progress.note(heldOutLine(scoresOf(model), labels));
  // Labels of a class alone say nothing of how judges would disagree.
  if (!labelled.some(({ label }) => label.judgements)) delete model.tensors["head.disagreement"];
  return model;
}
