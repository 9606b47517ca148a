import { SingleBar } from "cli-progress";
import type { Progress } from "../training/trainer.ts";

/** Progress on standard error: a bar on a terminal; in a log, a line a minute. Both give the time left. */
export function terminalProgress(): Progress {
  let bar: SingleBar | undefined;
  let current = "";
  let started = { at: 0, done: 0 };
  let logged = 0;
  const clear = () => {
    bar?.stop();
    bar = undefined;
  };
  return {
    step(stage, done, total) {
      const now = performance.now();
      if (stage !== current || done < started.done) {
        clear();
        current = stage;
        started = { at: now, done };
        logged = now;
      }
      if (done >= total) return clear();
      const seconds = (((now - started.at) / (done - started.done)) * (total - done)) / 1000;
      const left = Number.isFinite(seconds) ? `, ${duration(seconds)} left` : "";
      if (process.stderr.isTTY) {
        if (!bar) {
          bar = new SingleBar({ format: "{stage} [{bar}] {percentage}%{left}", clearOnComplete: true, barsize: 24 });
          bar.start(total, done, { stage, left });
        }
        bar.update(done, { stage, left });
      } else if (now - logged > 60_000) {
        logged = now;
        console.error(`${stage}: ${done} of ${total}${left}`);
      }
    },
    note(line) {
      clear();
      console.error(line);
    },
  };
}

function duration(seconds: number): string {
  return seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
