import * as fc from "fast-check";
import { expect, it } from "vitest";
import { normalise } from "../../text/normalise.ts";
import { tokenise, vectorKey } from "./tokens.ts";

it.each([
  ["you won't believe trump's 'plan'!", "you won't believe trump 's ' plan ' !"],
  ["@cnn: #1 in çeşme 😱😱", "@ cnn : # 1 in çeşme 😱 😱"],
  ["o'shea said 'so'", "o'shea said ' so '"],
])("splits %s", (text, tokens) => {
  expect(tokenise(text)).toEqual(tokens.split(" "));
});

it("loses nothing but spaces, up to its limit", async () => {
  const property = fc.property(fc.string({ unit: "binary" }).map(normalise), (text) => {
    expect(tokenise(text).join("")).toBe(text.replaceAll(" ", ""));
    expect(tokenise(text, 3)).toEqual(tokenise(text).slice(0, 3));
  });
  await fc.assert(property, { seed: 1 });
});

it("names numbers as the Google News vectors do", () => {
  expect(["7", "27", "1990s", "mh370"].map(vectorKey)).toEqual(["7", "##", "####s", "mh370"]);
});
