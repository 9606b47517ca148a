import * as fc from "fast-check";
import { expect, test } from "vitest";
import { buildVocabulary } from "../../training/linear/vocabulary.ts";
import { stemming } from "./stems.ts";

function cleaned(...parts) {
  const names = new Map();
  return Array.from(stemming(names)(parts), (stem) => names.get(stem)).join(" ");
}

test("text is cleaned as in the paper", () => {
  expect(cleaned("the <b>21</b> pictures that you won't forget, in 4k60")).toBe("[n] pictur you won forget [n]k[n]");
  expect(cleaned("share this", "cafés open", "share this")).toBe("share thi café open");
  expect(cleaned("constructor __proto__")).toBe("constructor __proto__");
});

test("the vocabulary is exactly the 1- to 3-grams that enough texts have", async () => {
  const gramsOf = (text) => new Set(text.flatMap((_, at) => [1, 2, 3].map((size) => text.slice(at, at + size).join())));
  const texts = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 12 }), { maxLength: 20 });
  const property = fc.property(texts, (lists) => {
    const sets = lists.map(gramsOf);
    const common = (gram) => sets.filter((set) => set.has(gram)).length >= 3;
    const { find, stemsOf } = buildVocabulary(
      lists.map((list) => Int32Array.from(list)),
      3,
    );
    for (const [at, list] of lists.entries()) {
      const found = Array.from(find(Int32Array.from(list)), (column) => stemsOf(column).join());
      expect(found.sort()).toEqual([...sets[at]].filter(common).sort());
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
