import { messageOf } from "../src/error.ts";
import type { Verdict } from "../src/verdict.ts";
import { button, fill, h } from "./dom.ts";
import { ask } from "./service.ts";
import { badge, roughScore } from "./wording.ts";

/** The button that sends one draft to the server's `accurate` model. `reset` forgets an answer about an older text. */
export function secondOpinion(id: string, text: () => string) {
  const notice = h("span", { id: `${id}-notice`, class: "soft" }, "Sends this draft to the server");
  const answer = h("p", { class: "answer", role: "status" });
  let asking: AbortController | undefined;

  function reset(): void {
    asking?.abort();
    fill(answer);
  }

  async function send(): Promise<void> {
    reset();
    asking = new AbortController();
    const { signal } = asking;
    fill(answer, h("span", { class: "soft" }, "Asking the accurate model…"));
    const body = JSON.stringify({ posts: [text()], model: "accurate" });
    try {
      const headers = { "content-type": "application/json" };
      const [verdict] = (await ask<{ verdicts: Verdict[] }>("v1/score", { method: "POST", headers, body, signal }))
        .verdicts;
      const score = verdict.score !== null && h("span", { class: "soft" }, roughScore(verdict.score));
      fill(answer, "The accurate model says: ", badge(verdict), " ", score);
    } catch (error) {
      if (!signal.aborted) fill(answer, h("span", { class: "wrong" }, messageOf(error)));
    }
  }

  const asker = button({ class: "small", "aria-describedby": notice.id, click: send }, "Ask for a second opinion");
  return { element: h("div", { class: "opinion" }, h("div", { class: "row" }, asker, notice), answer), reset };
}
