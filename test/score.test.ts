import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadModel } from "../src/index.ts";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { jsonLines, startCommand } from "./support/run-async.ts";
import { zipOf } from "./support/zip-of.ts";

const cwd = scratchFolder();
const save = (name, content) => writeFileSync(join(cwd, name), content);
const load = (name) => readFileSync(join(cwd, name), "utf8");
const score = (words, input) => baitmeter(["score", ...words], { cwd, input });

const BAIT = "You won't believe what happened next";
const NEWS = "Senate passes the budget, after a long debate";
const MANY = Array.from(
  { length: 60_000 },
  (_, at) => `${at} things that only the mayor of town ${at % 97} knows\n`,
).join("");
save("many.txt", MANY);

test("piped headlines get the library's verdicts, a row a line", async () => {
  const { status, stdout, stderr } = score([], `${BAIT}\n\n${NEWS}`);
  const verdicts = await (await loadModel()).scoreAll([BAIT, "", NEWS]);
  expect(jsonLines(stdout)).toEqual(verdicts.map((verdict, at) => ({ id: `${at + 1}`, ...verdict })));
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^3 rows: 1 clickbait.*1 empty/)]);
});

test("a broken record is a row, and the run goes on and exits with 3", () => {
  const { status, stdout } = score(
    ["--explain"],
    `{"text":"${BAIT}"}\n{oops\n{"id":858368123753435137,"text":"${NEWS}"}\n`,
  );
  const [first, broken, last] = jsonLines(stdout);
  expect([status, first.words[0].text, last.id]).toEqual([3, "You", "858368123753435137"]);
  expect(broken).toMatchObject({
    id: "2",
    score: null,
    reason: "unreadable",
    detail: expect.stringContaining("line 2"),
  });
});

test("several inputs share one CSV, with every column of each and their source", () => {
  save("a.csv", `id,headline,clickbait\n1,${BAIT},no\n`);
  save(
    "b.jsonl.gz",
    gzipSync(`${'{"id":2,"headline":"Plain news"}\n'.repeat(9000)}{"id":3,"headline":"Late","views":-5}`),
  );
  expect(score(["a.csv", "b.jsonl.gz", "-o", "out/both.csv"]).status).toBe(0);
  const lines = load("out/both.csv").trimEnd().split("\r\n");
  expect(lines[0]).toBe(
    "\ufeffid,headline,clickbait,views,source,score,baitmeter_clickbait,disagreement,model,reason,detail",
  );
  expect([lines.length, lines[1], lines.at(-1)]).toEqual([
    9003,
    expect.stringContaining("next,no,,a.csv,0."),
    expect.stringContaining("3,Late,,-5,b.jsonl.gz,"),
  ]);
});

test("workers give the output of one thread", () => {
  const one = score(["many.txt", "--model", "linear", "--threads", "1"]);
  score(["many.txt", "--model", "linear", "--threads", "3", "-o", "three.jsonl.gz"]);
  expect(jsonLines(one.stdout)).toHaveLength(60_000);
  expect(gunzipSync(readFileSync(join(cwd, "three.jsonl.gz"))).toString() === one.stdout).toBe(true);
});

test("a failed run leaves the old output, and no input is ever replaced", () => {
  save("old.jsonl", "old");
  save("cut.txt.gz", gzipSync(MANY).subarray(0, 100_000));
  expect(score(["cut.txt.gz", "-o", "old.jsonl"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cut short"),
  });
  expect([load("old.jsonl"), existsSync(join(cwd, "old.jsonl.partial"))]).toEqual(["old", true]);
  expect(score(["many.txt", "-o", "./many.txt"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would be lost"),
  });
  expect(score(["many.txt", "none.txt"])).toEqual({
    status: 2,
    stdout: "",
    stderr: "baitmeter: Cannot read none.txt: there is no such file or folder.\n",
  });
});

test("a row comes out while the pipe is still open, and a closed pipe ends the run quietly", async () => {
  const { child, ended } = startCommand(["score"]);
  child.stdin.on("error", () => {}).write(`${BAIT}\n`);
  await once(child.stdout, "data");
  child.stdout.destroy();
  child.stdin.end(MANY);
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test("a zipped corpus trains and scores in place, and tira gives every post a number", async () => {
  const posts = Array.from({ length: 60 }, (_, at) => ({
    id: `${858368123753435100n + BigInt(at)}`,
    postText: [at === 0 ? "" : `${at % 2 ? BAIT : NEWS} ${at}`],
    postMedia: ["media/a.jpg"],
  }));
  const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
  const truth = posts.map(({ id }, at) => ({
    id,
    truthMean: at % 2,
    truthClass: at % 2 ? "clickbait" : "no-clickbait",
  }));
  save(
    "set.zip",
    await zipOf({
      "set/instances.jsonl": lines(posts),
      "set/truth.jsonl": lines(truth.reverse()),
      "set/media/a.jpg": "a",
    }),
  );
  expect(baitmeter(["train", "linear", "set.zip", "-o", "own.safetensors"], { cwd }).status).toBe(0);
  expect(baitmeter(["tira", "-i", "set.zip", "-o", "run", "--model", "own.safetensors"], { cwd }).status).toBe(0);
  const results = jsonLines(load("run/results.jsonl"));
  expect(results).toEqual(posts.map(({ id }) => ({ id, clickbaitScore: expect.any(Number) })));
  expect(results[1].clickbaitScore).toBeGreaterThan(results[2].clickbaitScore);
});

test("a report shows the worst headlines as text", () => {
  expect(score(["--report", "report.html"], `${BAIT} <script>\n${NEWS}\n`).status).toBe(0);
  expect(load("report.html")).toMatch(/believe.*&(?:lt|#60);/s);
});
