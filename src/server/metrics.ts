import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Models } from "./models.ts";

export interface Metrics {
  answered(route: string, status: number, seconds: number): void;
  judged(model: string, posts: number): void;
  fetched(result: "changed" | "unchanged" | "failed"): void;
  /** In Prometheus's text format. */
  text(): Promise<string>;
}

const BUCKETS = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

/** Every label takes one of a few values that the service chooses, so no client can make the metrics grow. */
export function openMetrics(models: Models, inFlight: () => number): Metrics {
  const registry = new Registry();
  const about = (name: string, help: string, ...labelNames: string[]) => ({
    name: `baitmeter_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 20 });
  const requests = new Counter(about("requests_total", "Requests answered.", "route", "status"));
  const times = new Histogram({ ...about("request_duration_seconds", "Time to answer.", "route"), buckets: BUCKETS });
  const posts = new Counter(about("posts_total", "Posts given a verdict.", "model"));
  const feeds = new Counter(about("feed_fetches_total", "Requests to feeds' sources.", "result"));
  const flying = new Gauge(about("requests_in_flight", "Requests not yet answered."));
  const backlog = new Gauge(about("backlog_seconds", "Work that is waiting for a model's workers.", "model"));
  return {
    answered(route, status, seconds) {
      requests.inc({ route, status });
      times.observe({ route }, seconds);
    },
    judged: (model, count) => posts.inc({ model }, count),
    fetched: (result) => feeds.inc({ result }),
    text() {
      flying.set(inFlight());
      for (const model of models.loaded()) backlog.set({ model: model.id }, model.backlog());
      return registry.metrics();
    },
  };
}
