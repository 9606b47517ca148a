import { loadModel, type Model } from "../../src/browser.ts";
import { BaitmeterError, messageOf } from "../../src/error.ts";
import type { ModelState } from "../shared/messages.ts";
import { modelStore } from "../shared/model-store.ts";
import { read, update } from "../shared/stored.ts";

interface Loaded {
  model: Model;
  state: ModelState;
  /** Whether English is its language, so that text which a page declares to be in another can be left alone. */
  english: boolean;
}

const PLAIN_ENGLISH = "What the people of this town have said about the new school and why they will not be there";

async function loaded(model: Model, own: boolean, fault?: string): Promise<Loaded> {
  return { model, state: { id: model.id, own, fault }, english: (await model.score(PLAIN_ENGLISH)).score !== null };
}

async function load(): Promise<Loaded> {
  if (!(await read("model"))) return loaded(await loadModel(), false);
  try {
    const bytes = await modelStore.get("own");
    if (!bytes) throw new BaitmeterError("The browser has cleared your model: load its file again.");
    return await loaded(await loadModel(bytes), true);
  } catch (error) {
    return loaded(await loadModel(), false, messageOf(error));
  }
}

let current: Promise<Loaded> | undefined;

/** The one model that serves every tab, loaded on first use. */
export function currentModel(): Promise<Loaded> {
  current ??= load();
  return current;
}

/** Switches to the offered file. One that does not open and score changes nothing. */
export async function useOfferedModel(name: string): Promise<void> {
  const bytes = (await modelStore.get("offered")) ?? new ArrayBuffer(0);
  await modelStore.delete("offered");
  const model = await loadModel(bytes).catch((error) => {
    throw new BaitmeterError(messageOf(error).replace(/^The given model/, () => name));
  });
  const next = await loaded(model, true);
  await modelStore.put("own", bytes);
  await update("model", () => {
    current = Promise.resolve(next);
    return model.id;
  });
}

export async function useBundledModel(): Promise<void> {
  await update("model", () => {
    current = loadModel().then((model) => loaded(model, false));
    return null;
  });
  await modelStore.delete("own");
}
