import { Readable } from "node:stream";
import type { FastifyInstance } from "fastify";
import type { Context } from "./context.ts";
import { jsonAnswer, refusals } from "./openapi.ts";
import type { ScoreRequest } from "./read-request.ts";
import { refuseWith } from "./refusal.ts";
import { jsonSchema, scoreBodySchema, verdictsSchema } from "./schemas.ts";

/** Joining a longer answer would hold up other requests, so it is sent piece by piece. */
const JOINED_CHARACTERS = 1 << 21;
const NO_BODY = new Uint8Array();

function* pieces(parts: readonly string[]): Generator<string> {
  for (const [at, part] of parts.entries()) yield (at === 0 ? '{"verdicts":[' : ",") + part;
  yield "]}";
}

export function addScoreRoute(app: FastifyInstance, { threshold, models, parser, held, metrics }: Context): void {
  const schema = {
    operationId: "score",
    summary: "Judge posts",
    body: jsonSchema(scoreBodySchema),
    response: { 200: jsonAnswer("A verdict for each post.", verdictsSchema), ...refusals(400, 413, 415) },
  };
  app.post<{ Body?: Uint8Array }>("/v1/score", { schema, preParsing: held.admit }, async (request, reply) => {
    let asked: ScoreRequest;
    try {
      asked = await parser.request(request.body ?? NO_BODY);
    } catch (error) {
      refuseWith(400, error);
    }
    request.body = undefined;
    const { entries, explain } = asked;
    // An explanation is many times the size of its post.
    if (explain && entries.length > 100) held.check();
    const model = await models.get(asked.model);
    const order = { entries, explain, threshold: asked.threshold ?? threshold };
    const parts = await model.judge(order, () => !reply.raw.destroyed);
    metrics.judged(model.id, entries.length);
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    held.sending(reply, size);
    reply.type("application/json; charset=utf-8");
    return size > JOINED_CHARACTERS ? Readable.from(pieces(parts)) : `{"verdicts":[${parts.join()}]}`;
  });
}
