import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, expect, it, vi } from "vitest";
import { scratchFolder } from "../../test/run-command.ts";
import { pretrainedFile } from "./pretrained-file.ts";

const asked: string[] = [];
const hub = createServer(({ url }, response) => {
  asked.push(url);
  if (url === "/maker/tiny/resolve/main/config.json") response.end("{}");
  else if (url.includes("/cut/"))
    response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy());
  else response.writeHead(404).end();
});
await once(hub.listen(0, "127.0.0.1"), "listening");
afterAll(() => void hub.close());
const folder = scratchFolder();
vi.stubEnv("BAITMETER_CACHE", folder);
vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${hub.address().port}`);

it("downloads a file once", async () => {
  for (const _ of [1, 2]) expect(readFileSync(await pretrainedFile("maker/tiny", "config.json"), "utf8")).toBe("{}");
  expect(asked).toHaveLength(1);
});

it("never takes a broken download for the file", async () => {
  for (const _ of [1, 2])
    await expect(pretrainedFile("maker/cut", "config.json")).rejects.toThrow("Could not download");
});

it("names what is missing", async () => {
  await expect(pretrainedFile("maker/other", "config.json")).rejects.toThrow("config.json of maker/other (status 404)");
  await expect(pretrainedFile(folder, "config.json")).rejects.toThrow("has no config.json");
  await expect(pretrainedFile("../no/folder", "config.json")).rejects.toThrow("is neither a folder nor");
});
