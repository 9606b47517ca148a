// What the package exports on every platform, besides that platform's `loadModel`.
export { BaitmeterError } from "./error.ts";
export type { JudgeOptions as ModelOptions } from "./judge/judge.ts";
export type { Model } from "./model.ts";
export type { ModelSource } from "./models/model-file.ts";
export type { Post, PostInput } from "./post.ts";
export type { Declined, Explanation, Scored, Verdict, Word } from "./verdict.ts";
