import { EventEmitter, once } from "node:events";
import type { AddressInfo } from "node:net";
import Fastify, { type FastifyInstance } from "fastify";
import manifest from "../../package.json" with { type: "json" };
import { BaitmeterError, messageOf } from "../error.ts";
import { type Network, openNetwork } from "../fetch/network.ts";
import { LIMITS } from "../formats/limits.ts";
import { type AccessOptions, accessRule } from "./access.ts";
import { errorHandler, type Log, unroutedRefusals } from "./answer-errors.ts";
import type { Context } from "./context.ts";
import { addFeedRoutes } from "./feed-routes.ts";
import { heldBytes } from "./held-bytes.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import { openMetrics } from "./metrics.ts";
import { type ModelsOptions, openModels } from "./models.ts";
import { addOpenApi, jsonAnswer, refusals, textAnswer } from "./openapi.ts";
import { openParser } from "./parser.ts";
import { closeWithConnection } from "./pipelined.ts";
import { busy } from "./refusal.ts";
import { healthSchema } from "./schemas.ts";
import { addScoreRoute } from "./score-route.ts";
import { addStudioRoutes } from "./studio-routes.ts";

export interface ServiceOptions extends AccessOptions, ModelsOptions {
  port: number;
  threshold: number;
  /** Private hosts whose feeds may be fetched. */
  allowHosts?: readonly string[];
  /** The way to feeds, in place of the guarded one. */
  network?: Network;
  log: Log;
  logRequests?: boolean;
}

export interface Service {
  /** Where it listens, with no closing slash. */
  url: string;
  /** Takes no more requests, answers those in flight, and frees everything. */
  close(): Promise<void>;
}

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use: choose another with --port",
  EACCES: "permission is denied: choose a port from 1024 with --port",
  EADDRNOTAVAIL: "this machine has no such address: choose another with --host",
};

function createApp(log: Log): FastifyInstance {
  const answerError = errorHandler(log);
  const app = Fastify({
    bodyLimit: SERVICE_LIMITS.bodyBytes,
    requestTimeout: 1000 * SERVICE_LIMITS.clientSeconds,
    return503OnClosing: false,
    forceCloseConnections: true,
    frameworkErrors: answerError,
  });
  app.setErrorHandler(answerError);
  // Routes apply their schemas themselves, since a large body is parsed and checked on a worker.
  app.setValidatorCompiler(() => () => true);
  app.setSerializerCompiler(() => (value) => JSON.stringify(value));
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("application/json", { parseAs: "buffer" }, (_, body, done) => done(null, body));
  return app;
}

function addStatusRoutes(app: FastifyInstance, { models, metrics }: Context): void {
  const health = { 200: jsonAnswer("The service is up.", healthSchema), ...refusals() };
  app.get(
    "/health",
    { schema: { operationId: "health", summary: "Whether the service is up", security: [], response: health } },
    async () => ({ status: "ok", version: manifest.version, model: (await models.get()).id }),
  );
  const figures = { 200: textAnswer("Metrics in Prometheus's format.", ["text/plain"]), ...refusals() };
  app.get("/metrics", { schema: { operationId: "metrics", summary: "Metrics", response: figures } }, (_, reply) => {
    reply.type("text/plain; version=0.0.4; charset=utf-8");
    return metrics.text();
  });
}

/** Starts the API and the studio, once the default model is ready. */
export async function startService(options: ServiceOptions): Promise<Service> {
  const { host, port, threshold, publicUrl, log, allowHosts } = options;
  const needsToken = Boolean(options.token);
  const refusalOf = accessRule(options);
  const models = openModels(options);
  await models.get();
  let inFlight = 0;
  let stopping = false;
  const metrics = openMetrics(models, () => inFlight);
  const network = options.network ?? openNetwork({ refusePrivate: true, allowHosts, bytes: LIMITS.documentBytes });
  const parser = await openParser();
  const context: Context = { threshold, publicUrl, models, parser, network, metrics, held: heldBytes() };

  const app = createApp(log);
  const notRouted = unroutedRefusals(app);
  const events = new EventEmitter();
  app.addHook("onRequest", (request, reply, done) => {
    const started = performance.now();
    const route = request.routeOptions.url;
    inFlight++;
    closeWithConnection(reply.raw);
    reply.raw.once("close", () => {
      const seconds = (performance.now() - started) / 1000;
      // 499 is the usual mark for a client that left before its answer.
      const status = reply.raw.writableFinished ? reply.statusCode : 499;
      metrics.answered(route ?? "none", status, seconds);
      if (options.logRequests) log({ method: request.method, route, status, ms: Math.round(seconds * 1e4) / 10 });
      if (--inFlight === 0 && stopping) events.emit("drained");
    });
    if (stopping) return done(busy("stopping"));
    // Probes of health carry no token, and learn nothing private.
    const refusal = needsToken && route === "/health" ? undefined : refusalOf(request.headers);
    done(refusal ?? (route === undefined ? notRouted(request) : undefined));
  });
  await addOpenApi(app, needsToken);
  addScoreRoute(app, context);
  addFeedRoutes(app, context);
  addStatusRoutes(app, context);
  await addStudioRoutes(app, needsToken);

  const release = () => Promise.all([models.close(), parser.close(), network.close()]);
  await app.listen({ host, port }).catch(async (error) => {
    await release();
    throw new BaitmeterError(`Cannot listen on ${host}:${port}: ${LISTEN_CAUSES[error.code] ?? messageOf(error)}.`);
  });
  const bound = app.server.address() as AddressInfo;
  return {
    url: `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`,
    async close() {
      stopping = true;
      // The server closes only afterwards: Node would cut an answer that is written but not yet taken.
      if (inFlight > 0) await once(events, "drained");
      await app.close();
      await release();
    },
  };
}
