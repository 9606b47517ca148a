import { above, type Story } from "./story.ts";

function scrolledAround(element: Element): Element | undefined {
  for (let at = above(element); at; at = above(at)) if (at.scrollTop > 0) return at;
  return undefined;
}

/** Makes a change that may resize cards, and scrolls so that what the reader was looking at stays where it was. */
export function keepingPlace(stories: readonly Story[], change: () => void): void {
  const inView = ({ card }: Story) => {
    const { top, height } = card.getBoundingClientRect();
    return height > 0 && top >= 0 && top < innerHeight && scrolledAround(card) !== undefined;
  };
  const anchor = stories.find(inView)?.card ?? document.elementFromPoint(innerWidth / 2, innerHeight / 3);
  const scroller = anchor && scrolledAround(anchor);
  const before = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (!scroller) return;
  // Where the browser's own scroll anchoring has done the work, this is zero.
  const { top, height } = anchor.getBoundingClientRect();
  if (height > 0) scroller.scrollBy({ top: top - before, behavior: "instant" });
}
