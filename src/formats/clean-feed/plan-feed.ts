import { readAll } from "../bytes.ts";
import { readDocument } from "../document.ts";
import { LIMITS } from "../limits.ts";
import { gunzipped } from "../node/file-source.ts";
import { blobSource } from "../source.ts";
import type { FeedBytes, FeedPlan } from "./plan.ts";
import { planJsonFeed } from "./plan-json.ts";
import { planXmlFeed } from "./plan-xml.ts";

/** Reads an RSS, RDF, Atom or JSON feed, gzipped or not, and works out every edit that cleaning it could need. */
export async function planFeed(given: FeedBytes): Promise<FeedPlan> {
  const { name, contentType, encoding } = given;
  const { blocks } = await gunzipped(blobSource(name, given.bytes));
  const bytes = await readAll(blocks, LIMITS.documentBytes, name);
  const document = await readDocument({ ...blobSource(name, bytes), contentType }, encoding);
  return (/^\s*\{/.test(document.text) ? planJsonFeed : planXmlFeed)({ ...given, bytes }, document);
}
