import { EventEmitter } from "node:events";
import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { heldBytes } from "./held-bytes.ts";

const MB = 2 ** 20;

function arrive(held, headers, payload = Readable.from([])) {
  const raw = Object.assign(new EventEmitter(), { setTimeout() {} });
  const request = { raw, close: () => raw.emit("close") };
  held.admit({ headers }, { raw }, payload, (error, body) =>
    Object.assign(request, { status: error?.statusCode, body }),
  );
  return request;
}

it("refuses large bodies while it is full, but never small ones", () => {
  const held = heldBytes(20 * MB);
  const first = arrive(held, { "content-length": `${15 * MB}` });
  expect(first.status).toBeUndefined();
  expect(arrive(held, { "content-length": `${6 * MB}` }).status).toBe(503);
  held.sending(first, 10 * MB);
  expect(held.check).toThrow(/as many large requests/);
  expect(arrive(held, { "content-length": "1000" }).status).toBeUndefined();
  first.close();
  expect(arrive(held, { "content-length": `${16 * MB}` }).status).toBeUndefined();
});

it("counts a body of unknown length once it proves large", async () => {
  const held = heldBytes(20 * MB);
  const send = (size) =>
    arrive(held, { "transfer-encoding": "chunked" }, Readable.from([Buffer.alloc(size)])).body.toArray();
  expect((await send(MB))[0].length).toBe(MB);
  await expect(send(MB)).rejects.toMatchObject({ statusCode: 503 });
  expect((await send(100))[0].length).toBe(100);
});
