import { expect, test } from "vitest";
import { openJudge } from "../judge/open-judge.ts";
import { readModel } from "../models/read-model.ts";
import { pooledJudge } from "./pooled-judge.ts";

test("workers give this thread's verdicts, in order, whatever else a post holds", async () => {
  const file = await readModel("linear");
  const [here, pooled] = await Promise.all([
    openJudge(file, { threshold: 0.3 }),
    pooledJudge(file, { threshold: 0.3, threads: 2 }),
  ]);
  const posts = [null, "", { text: "You will love this", toString() {} }, { text: () => 1 }];
  for (let count = 0; count < 200; count++)
    posts.push(`${count} things that only the mayor of town ${count % 7} knows`);
  const scoring = pooled.scoreAll(posts);
  const explaining = pooled.explainAll(posts.slice(0, 9));
  const singles = Promise.all(posts.map((post) => pooled.scoreAll([post])));
  await pooled.close();
  expect((await singles).flat()).toEqual(await here.scoreAll(posts));
  expect(await scoring).toEqual(await here.scoreAll(posts));
  expect(await explaining).toEqual(await here.explainAll(posts.slice(0, 9)));
  expect(pooled.reads).toEqual(here.reads);
});

test("a model that cannot be opened is refused with the same sentence", async () => {
  const file = { ...(await readModel("linear")), kind: "future" };
  await expect(pooledJudge(file)).rejects.toMatchObject({
    name: "BaitmeterError",
    message: expect.stringContaining('"future"'),
  });
});
