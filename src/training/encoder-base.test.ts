import { cpSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../../test/run-command.ts";
import { largestGap } from "../../test/support/largest-gap.ts";
import { encode } from "../models/encoder/network.ts";
import { openTokeniser, tokenBatch } from "../models/encoder/tokeniser.ts";
import { Graph } from "../neural/graph.ts";
import { openSession } from "../neural/session.ts";
import { readBase } from "./encoder-base.ts";

const FIXTURES = join(import.meta.dirname, "fixtures/encoders");
const scratch = scratchFolder();

describe.each(["bert", "roberta", "xlm-roberta"])("%s", async (family) => {
  const base = await readBase(join(FIXTURES, family));
  const expected = JSON.parse(readFileSync(join(FIXTURES, family, "expected.json"), "utf8"));
  const tokenise = openTokeniser(base);
  const open = (graph: Graph) => openSession({ states: encode(graph, base.settings) }, { threads: 1 });

  it("gives the tokens and states that transformers gives", async () => {
    const session = await open(new Graph(base.tensors));
    for (const { text, ids, state } of expected) {
      expect([...tokenise(text)]).toEqual(ids);
      expect(largestGap((await session.run(tokenBatch([tokenise(text)]))).states.data, state)).toBeLessThan(2e-5);
    }
  });

  it("gives the same states in a padded training batch", async () => {
    const session = await open(new Graph(base.tensors, { training: { seed: 1 } }));
    const { states } = await session.run(tokenBatch(expected.map(({ text }) => tokenise(text))));
    expect(
      largestGap(
        states.data,
        expected.flatMap(({ state }) => state),
      ),
    ).toBeLessThan(2e-5);
  });

  it("keeps the start and the end marker of a long text", () => {
    const [start, end] = tokenise("");
    const long = tokenise("you did ".repeat(500));
    expect([long.length, long[0], long.at(-1)]).toEqual([base.settings.tokens, start, end]);
  });
});

it.each(["bert", "roberta"])("%s reads a marker in a headline as text", async (family) => {
  const ids = openTokeniser(await readBase(join(FIXTURES, family)))("a [SEP] b </s> c");
  expect(ids.filter((id) => id === ids.at(-1))).toHaveLength(1);
});

it.each([
  ["config.json", '{"model_type":"gpt2"}', 'is of the type "gpt2"'],
  ["config.json", '{"model_type":"bert","hidden_act":"relu"}', "uses relu"],
  ["tokenizer.json", "<html>", "is not readable JSON"],
  ["model.safetensors", "version https://git-lfs", "is not in the safetensors format"],
  ["model.safetensors", 9000, "is cut short"],
])("refuses a base whose %s is %s", async (name, content, message) => {
  cpSync(join(FIXTURES, "bert"), scratch, { recursive: true });
  if (typeof content === "number") truncateSync(join(scratch, name), content);
  else writeFileSync(join(scratch, name), content);
  await expect(readBase(scratch)).rejects.toThrow(message);
});
