import { describe, expect, test } from "vitest";
import { loadModel } from "../../dist/browser.js";
import { causesOf } from "../../src/judge/causes.ts";
import { lacksChromium } from "../support/chromium.ts";
import { BAIT, card, cards, frontPage, MIXED, NEWS, page as pageOf, plainPost, TEASER, tweet } from "./pages.ts";
import { append, cardOf, eventually, extensionSession, heightOf, marks, styleOf } from "./session.ts";

const tops = (page) => page.locator("article").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));

describe.skipIf(lacksChromium())("the extension on a page", () => {
  const browser = extensionSession();

  test("marks bait, and shows its score and causes on hover and on focus", async () => {
    const page = await browser.visit(frontPage());
    await eventually(() => marks(page)).toEqual(BAIT);
    expect(await styleOf(page.getByText(BAIT[0]), "textDecorationStyle")).toBe("wavy");
    const model = await loadModel();
    for (const [at, act] of ["hover", "focus"].entries()) {
      const explained = await model.explain(BAIT[at]);
      await page.getByText(BAIT[at])[act]();
      const causes = causesOf(explained).map(({ text }) => text);
      await eventually(() => page.locator("baitmeter-tip mark").allTextContents()).toEqual(causes);
      const shown = Number.parseInt(await page.locator("baitmeter-tip .score").textContent(), 10);
      expect(Math.abs(shown - 100 * explained.score)).toBeLessThan(1);
      expect(await styleOf(page.locator("baitmeter-tip [popover]"), "width")).toBe("288px");
      await page.keyboard.press("Escape");
      expect(await page.locator("baitmeter-tip").count()).toBe(0);
    }
  });

  test("dims the card of bait, until the pointer is on it", async () => {
    await browser.set({ mode: "dim" });
    const page = await browser.visit(frontPage());
    await eventually(() => styleOf(cardOf(page, BAIT[0]), "opacity")).toBe("0.3");
    expect(await styleOf(cardOf(page, NEWS[0]), "opacity")).toBe("1");
    await cardOf(page, BAIT[0]).hover();
    expect(await styleOf(cardOf(page, BAIT[0]), "opacity")).toBe("1");
  });

  test("folds a card to one line, which a click or a key reopens without following the link", async () => {
    const wrapped = `<a id="wrapped" href="/away"><div><h2>${BAIT[2]}</h2><p>${TEASER}</p></div></a>`;
    const page = await browser.visit(pageOf(`<main>${cards([NEWS[0], BAIT[0], BAIT[1]])}${wrapped}</main>`));
    const address = page.url();
    const full = await heightOf(cardOf(page, BAIT[0]));
    await eventually(() => marks(page)).toHaveLength(3);
    await browser.set({ mode: "hide" });
    await eventually(() => heightOf(cardOf(page, BAIT[0]))).toBeLessThan(30);
    expect(await page.getByText(BAIT[0]).isVisible()).toBe(false);
    await cardOf(page, BAIT[0]).click();
    expect(await heightOf(cardOf(page, BAIT[0]))).toBe(full);
    await cardOf(page, BAIT[1]).press("Enter");
    await page.locator("#wrapped").click({ position: { x: 20, y: 10 } });
    for (const text of BAIT.slice(0, 3)) expect(await page.getByText(text).isVisible()).toBe(true);
    expect(page.url()).toBe(address);
  });

  test("hides without moving what the reader sees, even where the browser anchors nothing", async () => {
    await browser.set({ mode: "hide", enabled: false });
    const page = await browser.visit(
      frontPage([...MIXED, ...MIXED, ...MIXED], { style: "* { overflow-anchor: none }" }),
    );
    await page.evaluate(() => scrollTo(0, 900));
    const before = await tops(page);
    await browser.set({ mode: "hide" });
    const bait = page.locator("[data-baitmeter-card]");
    await eventually(() => heightOf(bait.last())).toBeLessThan(30);
    const seen = before.filter((top) => top < 700);
    expect((await tops(page)).slice(0, seen.length)).toEqual(seen);
    expect(await page.locator("[data-baitmeter]:visible").count()).toBe(0);

    // What was passed folds once it is below the reader again.
    await page.evaluate(() => scrollTo(0, 0));
    await eventually(() => heightOf(bait.nth(4))).toBeLessThan(30);

    // A change that the reader asks for resizes cards above, and still keeps the place.
    await page.evaluate(() => scrollTo(0, 1100));
    const placed = await tops(page);
    const anchor = placed.findIndex((top) => top >= 0);
    await browser.set({ mode: "mark" });
    await eventually(() => bait.count()).toBe(0);
    expect((await tops(page))[anchor]).toBeCloseTo(placed[anchor], 0);
  });

  test("folds a table's row without moving its columns", async () => {
    const long = `${BAIT[1]}, and number nine will shock you`;
    const row = (text, at) => `<tr><td>${at}.</td><td><a href="/${at}">${text}</a><p>2h</p></td><td>news</td></tr>`;
    const page = await browser.visit(pageOf(`<table>${[NEWS[0], long, NEWS[1]].map(row).join("")}</table>`));
    const edges = () => page.locator("td").evaluateAll((cells) => cells.map((cell) => cell.offsetLeft));
    const before = await edges();
    await eventually(() => marks(page)).toEqual([long]);
    await browser.set({ mode: "hide" });
    await eventually(() => heightOf(page.locator("tr").nth(1))).toBeLessThan(30);
    expect(await edges()).toEqual(before);
  });

  test("restores the page exactly when it is switched off", async () => {
    await browser.set({ enabled: false });
    const page = await browser.visit(frontPage().replaceAll("<article", '<article tabindex="-1"'));
    const untouched = await page.content();
    for (const mode of ["mark", "dim", "hide"]) {
      await browser.set({ mode });
      await eventually(() => marks(page)).toEqual(BAIT);
      await browser.set({ enabled: false });
      await eventually(() => page.content()).toBe(untouched);
    }
  });

  test("treats a page's copy of a folded card as a new story, and shows no card that the page hides", async () => {
    const page = await browser.visit(frontPage(MIXED, { style: ".card:nth-child(4) { display: none }" }));
    await eventually(() => marks(page)).toEqual(BAIT);
    await browser.set({ mode: "hide" });
    await eventually(() => heightOf(cardOf(page, BAIT[0]))).toBeLessThan(30);
    expect(await heightOf(cardOf(page, BAIT[1]))).toBe(0);
    await cardOf(page, BAIT[0]).evaluate((card) => card.parentNode.append(card.cloneNode(true)));
    await eventually(() => browser.badge()).toBe("5");
    await browser.set({ enabled: false });
    await eventually(() => page.content()).not.toMatch(/baitmeter|tabindex|role=|aria-/);
  });

  test("leaves editors, menus, prose and other languages alone", async () => {
    await browser.set({ mode: "dim" });
    const page = await browser.visit(
      pageOf(`<nav>${card(BAIT[0])}</nav><main><div id="editor" contenteditable>${card(BAIT[1])}</div>
        <p>She wrote to tell us that <a href="/prose">${BAIT[2]}</a> and we did not answer.</p>
        <div lang="fr">${card(BAIT[2])}</div>${card("Vous ne devinerez jamais ce que ce chien a fait ensuite")}
        ${card(BAIT[3], "<textarea></textarea>")}</main>`),
    );
    await eventually(() => marks(page)).toEqual([BAIT[3]]);
    expect(await page.locator("[data-baitmeter-card]:has(textarea)").count()).toBe(0);

    await append(page, "#editor", card(BAIT[0]));
    await append(page, "main", `<div id="draft">${card(BAIT[1])}</div>`);
    await eventually(() => marks(page)).toEqual([BAIT[3], BAIT[1]]);
    await page.locator("#draft").evaluate((draft) => draft.setAttribute("contenteditable", ""));
    await eventually(() => marks(page)).toEqual([BAIT[3]]);
    expect(await page.locator("#draft").innerHTML()).not.toContain("baitmeter");
  });

  test("follows endless scrolling, recycled cards and navigation without a reload", async () => {
    await browser.set({ mode: "dim" });
    const endless = `<script nonce="page">onscroll = () => {
      if (scrollY + innerHeight > document.body.scrollHeight - 50)
        feed.insertAdjacentHTML("beforeend", ${JSON.stringify(cards(MIXED))}) }</script>`;
    const page = await browser.visit(pageOf(`<div id="feed">${cards(MIXED)}</div>${endless}`));
    for (let screens = 1; screens <= 3; screens++) {
      await eventually(() => marks(page)).toEqual(Array(screens).fill(BAIT).flat());
      if (screens < 3) await page.evaluate(() => scrollTo(0, 1e6));
    }

    await page.evaluate((html) => {
      window.onscroll = null;
      history.pushState(null, "", "/next");
      feed.innerHTML = html;
    }, `<div><h2><a href="/one">${BAIT[1]}</a></h2></div>`);
    await eventually(() => marks(page)).toEqual([BAIT[1]]);
    // The first story's card may have been the whole list, but is not once there is a second.
    await append(page, "#feed", `<div><h2><a href="/two">${NEWS[0]}</a></h2></div>`);
    await eventually(() => page.locator("[data-baitmeter-card]").allTextContents()).toEqual([BAIT[1]]);

    await page.locator("h2 a").evaluateAll(
      (links, texts) => {
        for (const [at, link] of links.entries()) link.firstChild.data = texts[at];
      },
      [NEWS[1], BAIT[2]],
    );
    await eventually(() => marks(page)).toEqual([BAIT[2]]);
    await eventually(() => browser.badge()).toBe("1");
  });

  test("reads open shadow roots: nested, changing, and attached late", async () => {
    const shadow = (html) => `<div><template shadowrootmode="open">${html}</template></div>`;
    const page = await browser.visit(pageOf(`${shadow(shadow(`<ul>${card(BAIT[0])}</ul>`))}<late-list></late-list>`));
    await eventually(() => marks(page)).toEqual([BAIT[0]]);
    expect(await styleOf(page.getByText(BAIT[0]), "textDecorationStyle")).toBe("wavy");
    await append(page, "ul", cards([NEWS[0], BAIT[1]]));
    await page.evaluate((html) => {
      class LateList extends HTMLElement {
        connectedCallback() {
          this.attachShadow({ mode: "open" }).innerHTML = html;
        }
      }
      customElements.define("late-list", LateList);
    }, card(BAIT[2]));
    await eventually(async () => (await marks(page)).sort()).toEqual(BAIT.slice(0, 3).sort());
    await browser.set({ enabled: false });
    await eventually(() => page.locator("style").count()).toBe(1);
  });

  test("judges a social post's text where it shares a link, and never its author's name", async () => {
    const posts = [tweet(BAIT[0]), tweet(NEWS[0]), tweet(BAIT[1], false), plainPost(BAIT[2]), plainPost(NEWS[1])];
    const page = await browser.visit(pageOf(`<main>${posts.join("")}</main>`));
    const shared = `${BAIT[2]} example.com/2027/a-story…`;
    await eventually(() => marks(page)).toEqual([BAIT[0], shared]);
    await append(page, ".preview:empty", '<a href="http://localhost/late"><img alt=""></a>');
    await eventually(() => marks(page)).toEqual([BAIT[0], BAIT[1], shared]);
    await browser.set({ mode: "hide" });
    await eventually(() => heightOf(cardOf(page, BAIT[0]))).toBeLessThan(30);
    expect(await page.getByText(NEWS[0]).isVisible()).toBe(true);
  });

  test("restores open pages when the extension itself is disabled", async () => {
    const page = await browser.visit(frontPage());
    await eventually(() => marks(page)).toEqual(BAIT);
    await browser.worker.evaluate(() => void setTimeout(() => chrome.runtime.reload()));
    let moves = 0;
    await eventually(() => page.mouse.move(300, 50 + 130 * (moves++ % 2)).then(() => marks(page))).toEqual([]);
    await browser.context.close();
    await browser.start();
  });
});
