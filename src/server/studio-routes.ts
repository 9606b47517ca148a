import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { FastifyInstance } from "fastify";
import { packageFile } from "../system/package-file.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

/** The page is the static site's, but for this attribute, by which it offers what needs a server. */
const servedPage = (page: Buffer, access: string) =>
  Buffer.from(page.toString().replace("<body>", `<body data-service="${access}">`));

/** Serves the built studio. Each file has a route of its own, so no request names a path. */
export async function addStudioRoutes(app: FastifyInstance, needsToken: boolean): Promise<void> {
  const folder = packageFile("dist/studio");

  async function load(name: string) {
    const file = await readFile(join(folder, name));
    const plain = name === "index.html" ? servedPage(file, needsToken ? "token" : "open") : file;
    const etag = `W/"${createHash("sha1").update(plain).digest("base64url")}"`;
    return { plain, etag, packed: await promisify(gzip)(plain, { level: 3 }) };
  }

  for (const name of await readdir(folder)) {
    let loaded: ReturnType<typeof load> | undefined;
    app.get(name === "index.html" ? "/" : `/${name}`, { schema: { hide: true } }, async ({ headers }, reply) => {
      loaded ??= load(name);
      const { plain, packed, etag } = await loaded;
      reply.headers({
        etag,
        vary: "accept-encoding",
        "cache-control": "no-cache",
        "content-security-policy": "frame-ancestors 'none'",
        "x-content-type-options": "nosniff",
      });
      if (headers["if-none-match"] === etag) return reply.code(304).send();
      reply.type(TYPES[extname(name)]);
      if (!/\bgzip\b/.test(`${headers["accept-encoding"]}`)) return reply.send(plain);
      return reply.header("content-encoding", "gzip").send(packed);
    });
  }
}
