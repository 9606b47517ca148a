import { BaitmeterError } from "../../src/error.ts";

/** The newest layout that this release reads, and the one that it writes. */
const VERSION = 1;

export type Mode = "mark" | "dim" | "hide";

export interface Settings {
  enabled: boolean;
  mode: Mode;
  /** The score from which a headline is bait. */
  threshold: number;
  /** Sites on which nothing is judged, as `siteOf` names them. */
  exempt: string[];
}

/** The reader's own verdict, with the fields that `baitmeter train` reads. */
export interface Correction {
  text: string;
  clickbait: boolean;
}

/** Everything in `storage.local`. */
interface Stored {
  settings: Settings;
  corrections: Correction[];
  /** The id of the reader's own model, whose bytes are in IndexedDB. A change tells open tabs to judge again. */
  model: string | null;
}

export const DEFAULTS: Stored = {
  settings: { enabled: true, mode: "mark", threshold: 0.5, exempt: [] },
  corrections: [],
  model: null,
};

interface Versioned<Value> {
  version: number;
  value: Value;
}

async function entry<Key extends keyof Stored>(key: Key): Promise<Versioned<Stored[Key]>> {
  const found = await chrome.storage.local.get<Partial<Record<string, Versioned<Stored[Key]>>>>(key);
  return found[key] ?? { version: VERSION, value: DEFAULTS[key] };
}

/** What is stored under a key. What a newer release wrote cannot be understood, and reads as the default. */
export async function read<Key extends keyof Stored>(key: Key): Promise<Stored[Key]> {
  const { version, value } = await entry(key);
  return version > VERSION ? DEFAULTS[key] : value;
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Changes what is stored. Only the background calls this, one change at a time, so that two tabs lose nothing. */
export function update<Key extends keyof Stored>(key: Key, change: (old: Stored[Key]) => Stored[Key]): Promise<void> {
  const write = lastWrite.then(async () => {
    const { version, value } = await entry(key);
    if (version > VERSION) {
      throw new BaitmeterError(`A newer Baitmeter saved your ${key} (version ${version}): upgrade to make changes.`);
    }
    await chrome.storage.local.set({ [key]: { version: VERSION, value: change(value) } });
  });
  lastWrite = write.catch(() => {});
  return write;
}

/** The name under which a host is exempted. */
export const siteOf = (hostname: string): string => hostname.replace(/^www\./, "");
