import { expect, test } from "vitest";
import { modelOf } from "./model.ts";

function echoing() {
  const batches = [];
  const scoreAll = async (posts) => {
    batches.push(posts.length);
    return posts;
  };
  return { batches, model: modelOf({ id: "echo", scoreAll, close: async () => {} }) };
}

test("a stream answers each post before a slow source gives the next", async () => {
  let answer = () => {};
  async function* source() {
    for (const post of ["a", "b", "c"]) {
      const answered = new Promise((resolve) => {
        answer = resolve;
      });
      yield post;
      await answered;
    }
  }
  const seen = [];
  for await (const verdict of echoing().model.scoreStream(source())) {
    seen.push(verdict);
    answer();
  }
  expect(seen).toEqual(["a", "b", "c"]);
});

test("an endless source is read in batches, only a little ahead, and closed when the caller leaves", async () => {
  const state = { read: 0, closed: false };
  function* source() {
    try {
      while (true) yield state.read++;
    } finally {
      state.closed = true;
    }
  }
  const { model, batches } = echoing();
  let next = 0;
  for await (const verdict of model.scoreStream(source())) {
    expect(verdict).toBe(next++);
    if (next === 2000) break;
  }
  await expect.poll(() => state.closed).toBe(true);
  expect(state.read).toBeLessThan(3100);
  expect(batches.length).toBeLessThan(10);
});

test("what a failing source gave is answered before its error", async () => {
  async function* source() {
    yield* ["a", "b"];
    throw new Error("gone");
  }
  const seen = [];
  const reading = async () => {
    for await (const verdict of echoing().model.scoreStream(source())) seen.push(verdict);
  };
  await expect(reading()).rejects.toThrow("gone");
  expect(seen).toEqual(["a", "b"]);
});

test("one string is not taken for a list of letters", async () => {
  await expect(echoing().model.scoreAll("A headline")).rejects.toThrow("takes a list");
});
