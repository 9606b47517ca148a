/** How a long job tells the user where it is. The command draws bars and time left from this. */
export interface Progress {
  /** `done` of `total` steps of the named stage are finished. A resumed stage may start above 0. */
  step(stage: string, done: number, total: number): void;
  /** A line worth keeping, such as an epoch's error. */
  note(line: string): void;
}

export const SILENT: Progress = { step() {}, note() {} };

/** What every trainer is given besides its data. */
export interface TrainingOptions {
  seed: number;
  threads: number;
  progress: Progress;
}
