import { expect, it } from "vitest";
import { readRequest } from "./read-request.ts";
import { postSchema } from "./schemas.ts";

it("keeps only a post's own fields, after a byte-order mark", () => {
  const body = Buffer.from('\ufeff{"posts": ["a", {"id": 1, "text": "b", "pictures": ["AA=="]}], "model": null}');
  expect(readRequest(body).entries).toEqual(["a", { json: '{"text":"b","pictures":["AA=="]}' }]);
});

it("stops at a list's first fault, so that millions of them cost no more than one", () => {
  const { issues } = postSchema.safeParse({ paragraphs: ["a", 1, 2, 3], pictures: ["AA==", "!", "?"] }).error;
  expect(issues.map(({ path }) => path[0])).toEqual(["paragraphs", "pictures"]);
  expect(issues[0].errors.map((branch) => branch.length)).toEqual([1, 1]);
});
