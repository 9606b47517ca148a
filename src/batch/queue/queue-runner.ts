import { BaitmeterError, messageOf } from "../../error.ts";
import { withoutPassword } from "../../fetch/fetch-error.ts";
import type { JudgeOptions } from "../../judge/judge.ts";
import type { Outcome, Runner } from "../job.ts";
import { type Answer, loginFault, packJob, RELEASE, type Request } from "./protocol.ts";
import { senderLink } from "./sender-link.ts";

export interface QueueOptions extends JudgeOptions {
  /** The id of the weights that must do the scoring. */
  model: string;
  rows: number;
  /** Seconds without an answer after which the run fails. */
  wait: number;
  onNote(line: string): void;
}

interface Pending {
  request: Request;
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
  /** Whether Redis lacked it at the last look. Once is not proof: its answer may be on the way. */
  missed: boolean;
}

const LOOK_MS = 500;
/** Trouble that lasts this long is told to the user. */
const PATIENCE_MS = 2000;
const WINDOW = { spare: 4, aThread: 4, most: 512 };

/** Has jobs done by workers through Redis. It keeps each job until it is answered, and sends again any that is lost. */
export function queueRunner(url: string, { model, rows, wait, onNote, threshold, abstain }: QueueOptions): Runner {
  const pending = new Map<number, Pending>();
  const refusals = new Map<string, string>();
  const link = senderLink(url, receive, (error) => fail(loginFault(url, error)));
  const where = withoutPassword(url);
  let workers: string[] = [];
  let sent = 0;
  let progressAt = 0;
  let redisFault = "";
  let told = "";
  let looking = false;
  let failure: Error | undefined;

  function fail(error: Error | undefined): void {
    failure ??= error;
    if (failure) for (const { reject } of pending.values()) reject(failure);
  }

  function send({ request }: Pending): void {
    link.send(request).then(
      () => {
        redisFault = "";
      },
      (error) => {
        redisFault = messageOf(error).split("\n")[0];
      },
    );
  }

  function receive(answer: Answer): void {
    const one = pending.get(answer.number);
    if (!one) return;
    if ("error" in answer) fail(new BaitmeterError(`A worker failed: ${answer.error}`));
    else if ("refusal" in answer) {
      if (![...refusals.values()].includes(answer.refusal)) onNote(`A worker refuses the job: ${answer.refusal}.`);
      refusals.set(answer.worker, answer.refusal);
      one.missed = true;
    } else {
      pending.delete(answer.number);
      progressAt = performance.now();
      told = "";
      one.resolve(answer.outcome);
    }
  }

  async function look(): Promise<void> {
    await link.announce();
    workers = await link.workers();
    const ones = [...pending.values()];
    const held = await Promise.all(ones.map(({ request }) => link.holds(request.number)));
    for (const [at, one] of ones.entries()) {
      if (!held[at] && one.missed && pending.has(one.request.number)) send(one);
      one.missed = !held[at] && !one.missed;
    }
  }

  function trouble(): string {
    if (!link.connected()) return `Redis at ${where} does not answer`;
    if (redisFault) return `Redis at ${where} takes no jobs (${redisFault})`;
    return workers.length === 0 ? `No worker is connected (start one with \`baitmeter worker --queue ${where}\`)` : "";
  }

  function watch(): void {
    if (!looking && link.connected()) {
      looking = true;
      look()
        .catch(() => {})
        .finally(() => {
          looking = false;
        });
    }
    const stalled = pending.size > 0 ? performance.now() - progressAt : 0;
    const cause = trouble();
    if (stalled > 1000 * wait) {
      fail(
        new BaitmeterError(
          `${cause || "No worker answers"}, and ${wait} seconds have passed: put that right, then run again with --resume.`,
        ),
      );
    } else if (stalled < PATIENCE_MS) return;
    else if (!cause && workers.every((name) => refusals.has(name))) {
      fail(
        new BaitmeterError(
          `Every worker refuses the job (${refusals.get(workers[0])}): give workers the sender's release and --model.`,
        ),
      );
    } else if (cause && cause !== told) {
      told = cause;
      onNote(`${cause}: waiting for up to ${wait} seconds.`);
    }
  }

  const timer = setInterval(watch, LOOK_MS);
  return {
    rows,
    get window() {
      const threads = workers.reduce((sum, name) => sum + (Number.parseInt(name, 10) || 1), 0);
      return Math.min(WINDOW.most, WINDOW.spare + WINDOW.aThread * Math.max(1, threads));
    },
    run: (job) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        if (pending.size === 0) progressAt = performance.now();
        const request = {
          release: RELEASE,
          model,
          sender: link.sender,
          number: sent++,
          options: { threshold, abstain },
          job: packJob(job),
        };
        const one = { request, resolve, reject, missed: false };
        pending.set(request.number, one);
        send(one);
      }),
    async close() {
      clearInterval(timer);
      failure ??= new Error("The queue is closed.");
      await link.close();
    },
  };
}
