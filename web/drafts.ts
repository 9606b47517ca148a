import type { Model } from "../src/model.ts";
import { chart } from "./chart.ts";
import { byId, fill } from "./dom.ts";
import { type DraftCard, draftCard } from "./draft-card.ts";
import { REFERENCE } from "./reference.ts";
import { sum } from "./score-counts.ts";
import { counted } from "./wording.ts";

const NAMES = [..."ABCDEF"];
const EXAMPLE = [
  "You won't believe what this town did to its old library",
  "A small town finds a way to save its old library",
  "Council approves $2 million plan to repair town library",
];
const STORE = "baitmeter-drafts";

/** Drafts outlast a reload, but not their tab. A browser that forbids storage simply forgets them. */
function stored(texts?: string[]): string[] {
  try {
    if (texts) sessionStorage.setItem(STORE, JSON.stringify(texts));
    return texts ?? JSON.parse(sessionStorage.getItem(STORE) ?? '[""]');
  } catch {
    return [""];
  }
}

export function startDrafts(model: Promise<Model>): void {
  const list = byId("draft-list");
  const cards: DraftCard[] = [];

  function changed(): void {
    const pins = cards.flatMap(({ name, score }) => (score === undefined ? [] : [{ name, score }]));
    fill(byId("among-chart"), chart(REFERENCE, pins));
    list.dataset.count = `${cards.length}`;
    byId("add-draft").hidden = cards.length === NAMES.length;
    byId("example").hidden = cards.some(({ field }) => field.value.trim());
    stored(cards.map(({ field }) => field.value));
  }

  function remove(card: DraftCard): void {
    const at = cards.indexOf(card);
    cards.splice(at, 1);
    card.element.remove();
    cards[Math.max(0, at - 1)].field.focus();
    changed();
  }

  function add(text: string): DraftCard {
    const name = NAMES.find((letter) => cards.every((card) => card.name !== letter)) as string;
    const card = draftCard(name, model, { changed, remove: () => remove(card) });
    cards.push(card);
    list.append(card.element);
    card.field.value = text;
    card.judge();
    return card;
  }

  function replaceAll(texts: readonly string[]): void {
    cards.length = 0;
    fill(list);
    for (const text of texts) add(text);
  }

  const posts = counted(sum(REFERENCE), "tweet");
  fill(byId("among-about"), `How the same model scores ${posts} by 27 US news publishers, from 2016 and 2017.`);
  byId("add-draft").addEventListener("click", () => add("").field.focus());
  byId("example").addEventListener("click", () => {
    replaceAll(EXAMPLE);
    cards[0].field.focus({ preventScroll: true });
  });
  replaceAll(stored());
  // On a touch screen, focus would raise the keyboard over the page.
  if (matchMedia("(hover: hover)").matches) cards[0].field.focus({ preventScroll: true });
}
