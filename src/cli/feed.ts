import { Command, Option } from "commander";
import { BaitmeterError } from "../error.ts";
import { readAll } from "../formats/bytes.ts";
import { editFeed } from "../formats/clean-feed/edit-feed.ts";
import { FEED_MODES, type FeedBytes, type FeedMode } from "../formats/clean-feed/plan.ts";
import { planFeed } from "../formats/clean-feed/plan-feed.ts";
import { routeList } from "../formats/clean-feed/route-list.ts";
import { readDocument, type TextDocument } from "../formats/document.ts";
import { LIMITS } from "../formats/limits.ts";
import { openInput } from "../formats/node/open-input.ts";
import { markupFormat } from "../formats/sniff.ts";
import { blobSource } from "../formats/source.ts";
import { openJudge } from "../judge/open-judge.ts";
import { BUNDLED } from "../models/bundled.ts";
import { readModel } from "../models/read-model.ts";
import { checkDestination, writeTo } from "./destination.ts";
import { type ModelOptions, withModelOptions } from "./model-options.ts";
import { webAddress } from "./web-address.ts";

interface Flags extends ModelOptions {
  output?: string;
  mode: FeedMode;
  self?: string;
  via?: string;
  encoding?: string;
}

/** The output, a summary for people, and whether anything in the input was unreadable. */
type Cleaned = [bytes: Uint8Array, summary: string, unreadable: boolean];

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

async function cleanFeed(input: FeedBytes, flags: Flags): Promise<Cleaned> {
  const plan = await planFeed(input);
  const judge = await openJudge(await readModel(flags.model), flags);
  const verdicts = await judge.scoreAll(plan.items.map(({ headline, problem }) => (problem ? "" : headline)));
  await judge.close();
  const bait = verdicts.filter(({ clickbait }) => clickbait).length;
  const declined = verdicts.filter(({ score }) => score === null).length;
  const problem = plan.items.find((item) => item.problem)?.problem;
  const summary =
    `${counted(verdicts.length, "item")}: ${bait} ${flags.mode === "hide" ? "hidden" : "labelled"}` +
    `${declined > 0 ? `, ${declined} not judged and kept` : ""}${problem ? ` (${problem})` : ""}.`;
  return [editFeed(plan, verdicts, flags), summary, problem !== undefined];
}

function cleanList(input: FeedBytes, document: TextDocument, flags: Flags, command: Command): Cleaned {
  const { via, mode, model, threshold } = flags;
  if (!via) throw new BaitmeterError(`${input.name} is a list of feeds: name the service to clean them with --via.`);
  if (!BUNDLED.includes(model)) {
    throw new BaitmeterError("An address can name only a bundled model: give the file to `serve --model` instead.");
  }
  // What the user did not choose stays out of the addresses, so that the service's own settings apply.
  const chosen = (name: string) => command.getOptionValueSource(name) !== "default";
  const settings = { mode, ...(chosen("model") && { model }), ...(chosen("threshold") && { threshold }) };
  const { bytes, routed, left } = routeList(input, document, via, settings);
  const rest = left.length > 0 ? `; ${left.length} with no web address, such as ${JSON.stringify(left[0])}, kept` : "";
  return [bytes, `${counted(routed, "feed")} sent through the service${rest}.`, left.length > 0];
}

async function feed(path: string, flags: Flags, command: Command): Promise<void> {
  const output = flags.output === "-" ? undefined : flags.output;
  await checkDestination(output, [path]);
  const { name, blocks, url, contentType } = (await openInput(path)).source;
  const { encoding } = flags;
  const input = { name, url, contentType, encoding, bytes: await readAll(blocks, LIMITS.documentBytes, name) };
  const document = await readDocument({ ...blobSource(name, input.bytes), contentType }, encoding);
  const isList = markupFormat(document.text) === "opml";
  if (flags.via && !isList) throw new BaitmeterError(`--via rewrites an OPML list, which ${name} is not.`);
  const [bytes, summary, unreadable] = isList
    ? cleanList(input, document, flags, command)
    : await cleanFeed(input, flags);
  await writeTo(output, [bytes]);
  process.stderr.write(`${summary}\n`);
  if (unreadable) process.exitCode = 3;
}

export function command(): Command {
  const named = new Command("feed")
    .description("write a feed again with its bait labelled or left out, or send a subscription list through a service")
    .argument("<input>", "a feed or an OPML list: a file, an address, or - for standard input")
    .option("-o, --output <file>", "write here, not to standard output")
    .addOption(new Option("--mode <mode>", "what to do with bait").choices(FEED_MODES).default("label"))
    .option("--self <url>", "where you will publish the result; without it, the self link is dropped", webAddress)
    .option("--via <url>", "for a list: the service that its feeds will go through", webAddress)
    .option("--encoding <name>", "the input's encoding, such as windows-1254");
  return withModelOptions(named).action(feed);
}
