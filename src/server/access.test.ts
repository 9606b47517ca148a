import { expect, it } from "vitest";
import { accessRule } from "./access.ts";

const basic = (text) => `Basic ${Buffer.from(text).toString("base64")}`;

it("takes only this machine's names when there is no token", () => {
  const rule = accessRule({ host: "127.0.0.1" });
  for (const host of ["localhost", "LOCALHOST:8080", "127.0.0.1:1", "[::1]:80", "studio.localhost"]) {
    expect(rule({ host }), host).toBeUndefined();
  }
  for (const host of [
    undefined,
    "",
    "a.test",
    "localhost.a.test",
    "127.0.0.1.a.test",
    "localhost@a.test",
    "xlocalhost",
  ]) {
    expect(rule({ host })?.statusCode, host).toBe(403);
  }
});

it("will not be reachable by others without a token", () => {
  for (const host of ["0.0.0.0", "::", "", "192.168.1.2", "box.test"]) {
    expect(() => accessRule({ host }), host).toThrow(/needs a token/);
    expect(() => accessRule({ host, token: "" }), host).toThrow(/needs a token/);
  }
  expect(() => accessRule({ host: "localhost", publicUrl: "https://a.test/" })).toThrow(/a\.test, so it needs a token/);
  expect(() => accessRule({ host: "::1" })).not.toThrow();
});

it("takes the token as Bearer, or in either half of Basic", () => {
  const rule = accessRule({ host: "0.0.0.0", token: "s3cret" });
  for (const authorization of [
    "Bearer s3cret",
    "bearer s3cret",
    basic("me:s3cret"),
    basic(":s3cret"),
    basic("s3cret:"),
  ]) {
    expect(rule({ authorization }), authorization).toBeUndefined();
  }
  for (const authorization of [undefined, "s3cret", "Bearer ", "Bearer s3cre", "Basic s3cret", basic("s3cret:no")]) {
    expect(rule({ authorization, host: "localhost" })?.statusCode, authorization).toBe(401);
  }
});
