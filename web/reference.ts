import measured from "./reference.json" with { type: "json" };

/** How `fast` scores real news posts, as `countScores` gives it. `npm run reference` measures it. */
export const REFERENCE: readonly number[] = measured.counts.split(" ").map(Number);
