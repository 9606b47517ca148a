import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import type { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { errorSchema, jsonSchema } from "./schemas.ts";

const REFUSALS = {
  400: "The request is not valid.",
  401: "The service has a token, and the request lacks it.",
  403: "The Host header is not the service's, or a feed's address is private.",
  404: "The feed's address is not one that could exist.",
  413: "The body is over 16 MB.",
  415: "The body is not sent as application/json.",
  502: "The feed's source failed, or sent what is not a whole feed.",
  503: "The service is at its capacity, or stopping. Retry-After says when to try again.",
};

export const jsonAnswer = (description: string, schema: z.ZodType) => ({ ...jsonSchema(schema), description });

export function textAnswer(description: string, types: readonly string[]) {
  return { description, content: Object.fromEntries(types.map((type) => [type, { schema: {} }])) };
}

/** The answers with these statuses, and those that any guarded route may give. */
export function refusals(...statuses: (keyof typeof REFUSALS)[]) {
  const all = [401, 403, 503, ...statuses] as const;
  return Object.fromEntries(all.map((status) => [status, jsonAnswer(REFUSALS[status], errorSchema)]));
}

/** Serves the document of the routes that are added after this call. */
export async function addOpenApi(app: FastifyInstance, needsToken: boolean): Promise<void> {
  const securitySchemes = {
    bearer: { type: "http", scheme: "bearer" },
    basic: { type: "http", scheme: "basic", description: "Any user's name, with the token as the password." },
  } as const;
  await app.register(swagger, {
    convertConstToEnum: false,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Baitmeter", version: manifest.version, description: manifest.description },
      ...(needsToken && { components: { securitySchemes }, security: [{ bearer: [] }, { basic: [] }] }),
    },
  });
  app.get("/openapi.json", { schema: { hide: true } }, async () => app.swagger());
}
