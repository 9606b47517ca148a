import { BaitmeterError, messageOf } from "../../src/error.ts";
import type { Settings } from "./stored.ts";

/** What is known of a headline. The threshold is applied in the page, so that moving it needs no scoring. */
export interface Rating {
  /** Null where the model declines the text. */
  score: number | null;
  /** The reader's verdict, which overrules the score. */
  corrected?: boolean;
}

export interface Listed extends Rating {
  text: string;
  bait: boolean;
}

export interface ModelState {
  id: string;
  /** Whether it is the reader's own. */
  own: boolean;
  /** Why the reader's own model is not in use. */
  fault?: string;
}

/** What the background answers. */
export interface Background {
  rate(texts: string[]): Promise<{ ratings: Rating[]; english: boolean }>;
  /** The words that raise a text's score most. */
  causes(text: string): Promise<string[]>;
  /** With null, the correction is forgotten. */
  correct(text: string, clickbait: boolean | null): Promise<void>;
  forgetCorrections(): Promise<void>;
  set(change: Partial<Omit<Settings, "exempt">>): Promise<void>;
  exempt(site: string, exempt: boolean): Promise<void>;
  /** Shows a number on the toolbar's button, for the tab that asks. */
  count(found: number): Promise<void>;
  model(): Promise<ModelState>;
  /** Takes up the file that the options page left in the model store. */
  useOfferedModel(name: string): Promise<void>;
  useBundledModel(): Promise<void>;
}

/** What a tab's content script answers. */
export interface Tab {
  /** The counts, and as many headlines as a popup can show: bait first, by score. */
  report(): Promise<{ site: string; judged: number; found: number; headlines: Listed[] }>;
  /** Corrects the headline on which the context menu was opened. */
  correctChosen(clickbait: boolean): Promise<void>;
}

type Reply = { value: unknown } | { error: string };

function caller<Api extends object>(to: string, send: (message: unknown) => Promise<Reply | undefined>): Api {
  return new Proxy({} as Api, {
    get:
      (_, name) =>
      async (...values: unknown[]) => {
        const reply = (await send({ to, name, values })) ?? { error: "Baitmeter gave no answer: try again." };
        if ("error" in reply) throw new BaitmeterError(reply.error);
        return reply.value;
      },
  });
}

export const background = caller<Background>("background", (message) => chrome.runtime.sendMessage(message));

export const tab = (id: number): Tab => caller<Tab>("tab", (message) => chrome.tabs.sendMessage(id, message));

/** Answers the calls that are made to one side. Web pages cannot send these messages. */
export function answer<Api extends Background | Tab>(
  side: Api extends Tab ? "tab" : "background",
  api: (sender: chrome.runtime.MessageSender) => Api,
): void {
  chrome.runtime.onMessage.addListener(({ to, name, values }, sender, reply: (reply: Reply) => void) => {
    if (to !== side) return false;
    const method = api(sender)[name as keyof Api] as (...values: unknown[]) => Promise<unknown>;
    method(...values).then(
      (value) => reply({ value }),
      (error) => reply({ error: messageOf(error) }),
    );
    return true;
  });
}
