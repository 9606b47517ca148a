import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { FastifyInstance, FastifyReply } from "fastify";
import type { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { editFeed } from "../formats/clean-feed/edit-feed.ts";
import { FEED_TYPES } from "../formats/clean-feed/plan.ts";
import type { Verdict } from "../verdict.ts";
import type { Context } from "./context.ts";
import { feedStore, type StoredFeed } from "./feed-store.ts";
import { jsonAnswer, refusals, textAnswer } from "./openapi.ts";
import { Refusal } from "./refusal.ts";
import { causeOf, feedQuerySchema, itemsQuerySchema, itemsSchema, jsonSchema } from "./schemas.ts";

function queryOf<Schema extends z.ZodType>(schema: Schema, query: unknown): z.output<Schema> {
  const result = schema.safeParse(query);
  if (result.success) return result.data;
  // An address with a bare "&" would otherwise be cut there, and another feed served in its place.
  const advice = result.error.issues[0].code === "unrecognized_keys" ? ": percent-encode the feed's address" : "";
  throw new Refusal(400, `${causeOf(result.error, "The query")}${advice}.`);
}

function isFresh(headers: IncomingHttpHeaders, etag: string, changed: number): boolean {
  const tags = headers["if-none-match"];
  if (tags === undefined) return Date.parse(headers["if-modified-since"] ?? "") >= 1000 * changed;
  return tags.split(",").some((tag) => [etag, `W/${etag}`, "*"].includes(tag.trim()));
}

/** The source's charset is passed on, or left out, so that a reader decodes the bytes as it would the source's. */
function typeOf({ plan, contentType = "" }: StoredFeed): string {
  const charset = plan.kind !== "json" && /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType)?.[1];
  return FEED_TYPES[plan.kind] + (charset ? `; charset=${charset}` : "");
}

export function addFeedRoutes(app: FastifyInstance, context: Context): void {
  const { models, metrics, held, publicUrl } = context;
  const readFeed = feedStore(context);

  async function judged(query: z.output<typeof itemsQuerySchema>, reply: FastifyReply) {
    const { url, threshold = context.threshold } = query;
    held.check();
    const [feed, model] = await Promise.all([readFeed(url), models.get(query.model)]);
    let verdicts = feed.verdicts.get(model.id);
    if (!verdicts) {
      const entries = feed.plan.items.map(({ headline, problem }) => (problem ? { detail: problem } : headline));
      const parts = await model.judge({ entries, threshold, explain: false }, () => !reply.raw.destroyed);
      verdicts = JSON.parse(`[${parts.join()}]`) as Verdict[];
      feed.verdicts.set(model.id, verdicts);
      metrics.judged(model.id, entries.length);
    }
    const decide = (one: Verdict): Verdict =>
      one.score === null ? one : { ...one, clickbait: one.score >= threshold };
    return { feed, verdicts: verdicts.map(decide), settings: [model.id, threshold] };
  }

  const feedSchema = {
    operationId: "cleanFeed",
    summary: "A feed with its bait labelled or left out",
    querystring: jsonSchema(feedQuerySchema),
    response: {
      200: textAnswer("The source's feed, edited in place.", Object.values(FEED_TYPES)),
      304: { description: "Nothing has changed since If-None-Match or If-Modified-Since.", type: "null" },
      ...refusals(400, 404, 502),
    },
  };
  app.get("/v1/feed", { schema: feedSchema }, async (request, reply) => {
    const query = queryOf(feedQuerySchema, request.query);
    const { feed, verdicts, settings } = await judged(query, reply);
    const base = publicUrl ?? `http://${request.host}/`;
    if (!URL.canParse(base)) throw new Refusal(400, "The Host header is not a host's name.");
    const self = new URL(`v1/feed${request.url.slice(request.url.indexOf("?"))}`, base).href;
    const version = [manifest.version, feed.digest, feed.url, settings, self].join("\n");
    const etag = `"${createHash("sha256").update(version).digest("base64url").slice(0, 27)}"`;
    reply.headers({
      etag,
      "last-modified": new Date(1000 * feed.changed).toUTCString(),
      "cache-control": "private, no-cache",
      // Readers resolve relative links and ids against this.
      "content-location": feed.url,
      // A browser would run a hostile feed's scripts as this service's own.
      "content-security-policy": "sandbox; default-src 'none'",
      "x-content-type-options": "nosniff",
    });
    if (isFresh(request.headers, etag, feed.changed)) return reply.code(304).send();
    const bytes = editFeed(feed.plan, verdicts, { mode: query.mode, self });
    held.sending(reply, bytes.length);
    return reply.type(typeOf(feed)).send(bytes);
  });

  const listSchema = {
    operationId: "judgeFeed",
    summary: "A feed's items, each with its verdict",
    querystring: jsonSchema(itemsQuerySchema),
    response: { 200: jsonAnswer("The items, in the feed's order.", itemsSchema), ...refusals(400, 404, 502) },
  };
  app.get("/v1/feed/items", { schema: listSchema }, async (request, reply) => {
    const { feed, verdicts } = await judged(queryOf(itemsQuerySchema, request.query), reply);
    const items = feed.plan.items.map(({ headline, url }, at) => ({ headline, url, ...verdicts[at] }));
    const json = JSON.stringify({ title: feed.plan.title, items });
    held.sending(reply, json.length);
    return reply.type("application/json; charset=utf-8").send(json);
  });
}
