import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterEach, describe, expect, test, vi } from "vitest";
import { baitmeter, scratchFolder } from "./run-command.ts";
import { freeAddress, spawnRedis } from "./support/redis.ts";
import { startCommand } from "./support/run-async.ts";

const cwd = scratchFolder();
const load = (name) => readFileSync(join(cwd, name), "utf8");
const sizeOf = (name) => statSync(join(cwd, name), { throwIfNoEntry: false })?.size ?? 0;
const until = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 20 });
const lines = (from, count) =>
  Array.from({ length: count }, (_, at) => `${from + at} things that the mayor of town ${at % 97} knows\n`).join("");

const missing = Boolean(spawnSync("redis-server", ["--version"]).error) && !process.env.CI;
if (missing) console.warn("The queue's tests are skipped: they need redis-server.");

const children = [];
afterEach(() => {
  for (const child of children.splice(0)) child.kill("SIGKILL");
});

function start(...words) {
  const started = startCommand(words, { cwd });
  children.push(started.child);
  return started;
}

function startRedis(url, ...words) {
  const child = spawnRedis(url, cwd, ...words);
  children.push(child);
  return child;
}

async function ask(url, question) {
  const redis = new Redis(url).on("error", () => {});
  return question(redis).finally(() => redis.disconnect());
}

const worker = (url, ...words) => start("worker", "--queue", url, "--threads", "1", ...words);
const local = (input, ...words) => baitmeter(["score", ...words], { cwd, input }).stdout;

describe.skipIf(missing)("score --queue", () => {
  test("two senders share the workers, get a local run's output, and leave nothing behind", async () => {
    const url = await freeAddress();
    startRedis(url);
    const workers = [worker(url), worker(url)];
    writeFileSync(join(cwd, "a.txt"), lines(0, 9000));
    writeFileSync(join(cwd, "b.csv"), `headline\n${lines(5, 3000)}`);
    const runs = [["a.txt"], ["b.csv", "--format", "csv", "--model", "linear", "--threshold", "0.2"]];
    const results = await Promise.all(runs.map((words) => start("score", ...words, "--queue", url).ended));
    expect(results.map(({ status, stdout }, at) => [status, stdout === local("", ...runs[at])])).toEqual([
      [0, true],
      [0, true],
    ]);
    // An idle worker keeps these two.
    expect((await ask(url, (redis) => redis.keys("*"))).filter((key) => !/:(?:stalled-check|meta)$/.test(key))).toEqual(
      [],
    );
    for (const { child } of workers) child.kill("SIGTERM");
    expect((await Promise.all(workers.map(({ ended }) => ended))).map(({ status }) => status)).toEqual([0, 0]);
  });

  test("the output is a local run's after a worker, Redis and the sender are each killed with work in hand", async () => {
    const url = await freeAddress();
    const parts = [0, 1, 2, 3].map((part) => lines(3000 * part, 3000));
    const expected = local(parts.join(""));
    const written = (count) =>
      until(() => sizeOf("out.jsonl.partial") >= expected.split("\n", 3000 * count).join("\n").length);
    const jobsIn = (list) => until(() => ask(url, (client) => client.llen(`bull:baitmeter:${list}`)));
    const redis = startRedis(url);
    const sender = start("score", "--queue", url, "-o", "out.jsonl");
    sender.child.stdin.write(parts[0]);

    // A worker that must first load the model holds its job for long enough to be killed with it.
    const first = worker(url, "--model", "linear");
    await jobsIn("active");
    first.child.kill("SIGKILL");
    const second = worker(url);
    await written(1);

    second.child.kill("SIGSTOP");
    sender.child.stdin.write(parts[1]);
    await jobsIn("wait");
    redis.kill("SIGKILL");
    await once(redis, "exit");
    startRedis(url);
    second.child.kill("SIGCONT");
    await written(2);

    sender.child.stdin.on("error", () => {}).write(parts[2]);
    sender.child.kill("SIGKILL");
    await sender.ended;
    const resumed = start("score", "--queue", url, "-o", "out.jsonl", "--resume");
    resumed.child.stdin.end(parts.join(""));
    expect(await resumed.ended).toMatchObject({ status: 0, stderr: expect.stringMatching(/Kept \d{4} rows/) });
    expect(load("out.jsonl") === expected).toBe(true);
  });

  test("a worker with other weights refuses by name", async () => {
    const url = await freeAddress();
    startRedis(url);
    worker(url);
    writeFileSync(
      join(cwd, "own.csv"),
      `headline,label\n${lines(0, 80).replaceAll(/(\d) knows/g, (all, digit) => `${all},${digit % 2}`)}`,
    );
    baitmeter(["train", "linear", "own.csv", "-o", "own.safetensors"], { cwd });
    const { status, stderr } = await start("score", "own.csv", "--queue", url, "--model", "own.safetensors").ended;
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Every worker refuses.*fast@\w{8}, not own@\w{8}/)]);
  });

  test("with no Redis, no worker or the wrong password, the sender says so", async () => {
    const [away, idle, locked] = [await freeAddress(), await freeAddress(), await freeAddress()];
    startRedis(idle);
    startRedis(locked, "--requirepass", "right");
    writeFileSync(join(cwd, "few.txt"), lines(0, 3));
    const send = (url, at) => start("score", "few.txt", "--queue", url, "--wait", "4", "-o", `${at}.jsonl`).ended;
    const results = await Promise.all([away, idle, locked.replace("//", "//:wrong@")].map(send));
    expect(results.map(({ status }) => status)).toEqual([2, 2, 2]);
    expect(results[0].stderr).toMatch(/does not answer: waiting.*--resume/s);
    expect(results[1].stderr).toMatch(/No worker is connected.*waiting.*--resume/s);
    expect(results[2].stderr).toContain(`Redis at ${locked} refuses`);
    expect([existsSync(join(cwd, "0.jsonl.partial")), existsSync(join(cwd, "0.jsonl"))]).toEqual([true, false]);
  });
});
