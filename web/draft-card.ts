import { levelOf } from "../src/judge/level.ts";
import type { Model } from "../src/model.ts";
import { TEXT_WORDS } from "../src/models/clean-post.ts";
import type { Explanation } from "../src/verdict.ts";
import { button, fill, h } from "./dom.ts";
import { markedText, pullLists, pullsOf } from "./draft-words.ts";
import { REFERENCE } from "./reference.ts";
import { shareBelow } from "./score-counts.ts";
import { secondOpinion } from "./second-opinion.ts";
import { SERVICE } from "./service.ts";
import { levelText, roughScore, standing } from "./wording.ts";

export interface DraftCard {
  readonly name: string;
  readonly element: HTMLElement;
  readonly field: HTMLTextAreaElement;
  score?: number;
  /** Shows the verdict on what the field now holds. */
  judge(): Promise<void>;
}

interface Listeners {
  changed(): void;
  remove(): void;
}

function summaryOf(text: string, explanation: Explanation | undefined): [string, ...(string | Node)[]] {
  if (!text.trim()) return ["Nothing to judge yet", "Type or paste a headline above."];
  if (!explanation) return ["One moment", "The model is loading."];
  const { score, reason } = explanation;
  if (score !== null) return [levelText(score), "Scores ", roughScore(score), " out of 1"];
  return ["Not judged", reason === "language" ? "The model reads only English." : "It has no words."];
}

export function draftCard(name: string, model: Promise<Model>, { changed, remove }: Listeners): DraftCard {
  const id = `draft-${name}`;
  // Some browsers check spelling on their maker's servers, and a draft must not leave the machine.
  const privacy = { spellcheck: "false", autocomplete: "off", writingsuggestions: "false" };
  const field = h("textarea", { id, rows: 1, dir: "auto", placeholder: "Type a headline", ...privacy, input: judge });
  // A text area cannot colour its words, so a copy of its text behind it does. The copy also sets its height.
  const backdrop = h("div", { class: "backdrop", dir: "auto", "aria-hidden": "true" });
  const dial = h("div", { class: "dial", "aria-hidden": "true" }, h("i"));
  const level = h("p", { class: "level", "aria-live": "polite" });
  const about = h("p", { class: "soft" });
  const rank = h("p", { class: "rank" });
  const pulls = h("div", { class: "causes" });
  const opinion = SERVICE ? secondOpinion(id, () => field.value) : undefined;
  const label = h("label", { for: id }, h("b", { class: "letter", "aria-hidden": "true" }, name), `Draft ${name}`);
  const element = h(
    "article",
    { class: "card draft", "aria-label": `Draft ${name} and its verdict` },
    h("div", { class: "top" }, label, button({ class: "remove", "aria-label": `Remove draft ${name}`, click: remove })),
    h("div", { class: "editor" }, backdrop, field),
    h("div", { class: "verdict" }, dial, h("div", {}, level, about), rank),
    pulls,
    opinion?.element,
  );
  let ready: Model | undefined;

  function show(text: string, explanation?: Explanation): void {
    const score = explanation?.score ?? undefined;
    const words = explanation?.words ?? [];
    const found = pullsOf(words);
    const [heading, ...details] = summaryOf(text, explanation);
    card.score = score;
    element.dataset.level = score === undefined ? "none" : levelOf(score);
    dial.style.setProperty("--at", `${score ?? 0}`);
    fill(backdrop, ...markedText(text, found), "\u200b");
    // Screen readers say the level whenever it is written, so it is written only when it changes.
    if (level.textContent !== heading) fill(level, heading);
    fill(about, ...details);
    fill(rank, score !== undefined && standing(shareBelow(REFERENCE, score)));
    const cut =
      words.length === TEXT_WORDS && h("p", { class: "soft" }, `Only the first ${TEXT_WORDS} words are read.`);
    fill(pulls, score !== undefined && pullLists(found), cut);
    changed();
  }

  async function judge(): Promise<void> {
    opinion?.reset();
    if (!ready) show(field.value);
    ready ??= await model;
    const text = field.value;
    const explanation = await ready.explain(text);
    if (text === field.value) show(text, explanation);
  }

  // A headline is one line.
  field.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && event.preventDefault());
  const card: DraftCard = { name, element, field, judge };
  return card;
}
