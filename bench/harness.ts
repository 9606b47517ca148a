import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Evaluation } from "../src/evaluation/evaluate.ts";
import type { PaperTable } from "../src/training/paper-table.ts";
import type { Point } from "./plot.ts";

export interface BenchOptions {
  /** The data folder, laid out as docs/training.md says. */
  data: string;
  /** The folder of the peers' scripts. Without it, only Baitmeter is timed. */
  peers?: string;
  /** The Python that runs them. */
  python: string;
  /** A folder that is removed afterwards. */
  scratch: string;
  /** What the plot will show. A model's benchmark adds its own. */
  points: Point[];
}

/** What each file in this folder exports as `run`. */
export type Benchmark = (options: BenchOptions) => Promise<PaperTable[]>;

export interface Timed {
  seconds: number;
  /** The peak of resident memory. */
  megabytes: number;
  stdout: string;
}

/** Runs a program to its end under GNU time. */
export function timed({ scratch }: BenchOptions, words: readonly string[], keepOutput = true): Timed {
  const log = join(scratch, "time");
  const started = performance.now();
  const stdout = execFileSync("time", ["-f", "%M", "-o", log, ...words], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    stdio: ["ignore", keepOutput ? "pipe" : "ignore", "pipe"],
  });
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(readFileSync(log, "utf8")) / 1000, stdout };
}

/** The words that run the built command. */
export const baitmeter = (...words: string[]): string[] => [process.execPath, "dist/cli.js", ...words];

/** Runs a peer's script, and returns its cost with the figures that it prints. */
export function runPeer(options: BenchOptions, script: string, words: readonly string[]) {
  if (!options.peers) return undefined;
  const run = timed(options, [options.python, "-B", join(options.peers, script), ...words]);
  return { ...run, figures: JSON.parse(run.stdout.trim().split("\n").at(-1) ?? "") as Record<string, number> };
}

/** A model's measures on `webis17/test`. */
export function measured(options: BenchOptions, model: string): Evaluation {
  const words = baitmeter("evaluate", join(options.data, "webis17/test"), "--model", model, "--json");
  return JSON.parse(timed(options, words).stdout);
}

/** Puts a bundled model on the plot, with its peer if that was run. */
export function addPoint(options: BenchOptions, name: string, rate: number, peer?: Point): void {
  options.points.push({ name, rate, mse: measured(options, name).mse, peer });
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

/** The median milliseconds of each program. They take turns, so that a change in load meets them all. */
export function medianTimes(programs: readonly (readonly string[])[], rounds = 21): number[] {
  const times = programs.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, [program, ...words]] of programs.entries()) {
      const started = performance.now();
      const { status, stderr } = spawnSync(program, words, { stdio: ["ignore", "ignore", "pipe"] });
      if (status !== 0) throw new Error(`${words.join(" ")} failed: ${stderr}`);
      times[at].push(performance.now() - started);
    }
  }
  return times.map((list) => quantile(list, 0.5));
}

/** A figure to three significant digits, or a dash where there is none. */
export const shown = (value?: number): string =>
  value === undefined ? "-" : Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });

/** A table's row: the peer's figure, ours, and how many times better ours is. */
export function compared(name: string, peer: number | undefined, ours: number, better: "more" | "less"): string[] {
  const ratio = peer === undefined ? "-" : `${(better === "more" ? ours / peer : peer / ours).toFixed(2)}×`;
  return [name, shown(peer), shown(ours), ratio];
}
