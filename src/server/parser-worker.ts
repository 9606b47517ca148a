import { poolEntry } from "../batch/pool-entry.ts";
import { type ParseTask, parseHere } from "./parser.ts";

export default poolEntry((task: ParseTask) => parseHere(task));
