import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { BaitmeterError } from "../error.ts";
import { megabytes } from "../formats/limits.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import { Refusal } from "./refusal.ts";

export type Log = (event: Record<string, unknown>) => void;

/** Fastify's own refusals, in words that say what to do. */
const CAUSES: Record<number, string> = {
  413: `The body is over the limit of ${megabytes(SERVICE_LIMITS.bodyBytes)}: send fewer posts at a time.`,
  415: "The body must be JSON, sent with the header Content-Type: application/json.",
};

function refusalFor(error: Error & Partial<FastifyError>): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500 } = error;
  if (statusCode < 500) return new Refusal(statusCode, CAUSES[statusCode] ?? `${error.message}.`);
  return new Refusal(500, error instanceof BaitmeterError ? error.message : "The service failed: its log says where.");
}

/** Answers any error with `{ error }`. */
export function errorHandler(log: Log) {
  return (error: Error, request: FastifyRequest, reply: FastifyReply): void => {
    const { statusCode, message, headers } = refusalFor(error);
    if (statusCode === 500) {
      // An unforeseen error's message may quote a post, so only its kind and place are logged.
      const where = error.stack?.slice(`${error}`.length).trim();
      log({ error: error instanceof BaitmeterError ? message : error.name, route: request.routeOptions.url, where });
    }
    // Closing on a client that is still sending would cost it this answer, so the rest of its body is thrown away.
    reply.removeHeader("connection");
    request.raw.unpipe().resume();
    reply.code(statusCode).headers(headers).type("application/json; charset=utf-8").send({ error: message });
  };
}

/** Tells why no route took a request. It knows the routes that are added after this call. */
export function unroutedRefusals(app: FastifyInstance): (request: FastifyRequest) => Refusal {
  const methods = new Map<string, string[]>();
  app.addHook("onRoute", ({ url, method }) => void methods.getOrInsert(url, []).push(...[method].flat()));
  return ({ url, method }) => {
    const [path] = url.split("?");
    const allow = methods.get(path)?.join(", ");
    if (allow) return new Refusal(405, `${path} takes ${allow}, not ${method}.`, { allow });
    return new Refusal(404, "There is nothing at this path: /openapi.json lists the routes.");
  };
}
