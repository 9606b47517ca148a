import { POST } from "./find-posts.ts";
import type { Changes } from "./page-watcher.ts";
import { each } from "./slices.ts";
import type { Story } from "./story.ts";

/** How far above a change its story may begin. */
const LEVELS = 6;

/** The stories on the page, and which parts of it must be read again after a change. */
export class Stories {
  private readonly byTitle = new Map<Element, Story>();
  private readonly byPart = new WeakMap<Node, Story>();
  /** Elements that have held a story's card. Reading stops below them, so a longer feed costs no more to extend. */
  private readonly holders = new WeakSet<Node>();
  private readonly onDrop: (story: Story) => void;

  constructor(onDrop: (story: Story) => void) {
    this.onDrop = onDrop;
  }

  all(): Story[] {
    return [...this.byTitle.values()];
  }

  /** The story whose title, link or card is this node. */
  at(node: Node): Story | undefined {
    return this.byPart.get(node);
  }

  private around(node: Node): Story | undefined {
    let outermost: Story | undefined;
    for (let at: Node | null = node; at; at = at.parentNode) outermost = this.at(at) ?? outermost;
    return outermost;
  }

  private rootFor(element: Element | Document): ParentNode {
    if (!(element instanceof Element)) return element;
    const card = this.around(element)?.card;
    if (card) return card;
    if (this.holders.has(element)) return element;
    // A post's link preview often arrives after its text, and deep inside it.
    const post = element.closest(POST);
    let root = post && !this.holders.has(post) ? post : element;
    for (let level = 0; level < LEVELS; level++) {
      const next = root.parentElement;
      if (!next || next === document.body || this.holders.has(next)) break;
      root = next;
    }
    return root;
  }

  /** The subtrees that hold every change, none of them inside another. */
  *rootsFor({ changed, edited }: Changes): Generator<void, ParentNode[]> {
    const roots = new Set<ParentNode>();
    yield* each(edited, (node) => {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element?.isConnected || (this.holders.has(element) && !this.around(element))) return;
      if (element.closest(`a, ${POST}`) || this.around(element)) changed.add(element);
    });
    yield* each(changed, (node) => {
      if (node.isConnected) roots.add(this.rootFor(node));
    });
    return [...roots].filter((root) => !within(root.parentNode, roots));
  }

  /** Takes `found` as all that is now under `roots`, and returns the stories that are new or must be drawn again. */
  *replace(roots: readonly ParentNode[], found: readonly Story[], removed: boolean): Generator<void, Story[]> {
    const read = new Set(roots);
    const stale = new Set<Story>();
    // Additions alone, outside every story, cannot have ended one.
    if (removed || roots.some((root) => this.holders.has(root) || this.at(root))) {
      yield* each(this.byTitle.values(), (story) => {
        if (!story.title.isConnected || within(story.title, read)) stale.add(story);
      });
    }
    const fresh = found.filter((story) => {
      const old = this.byTitle.get(story.title);
      if (!old) return true;
      stale.add(old);
      if (old.text !== story.text) return true;
      story.opened = old.opened;
      return old.card !== story.card || old.link !== story.link || old.foreign !== story.foreign || !stale.delete(old);
    });
    yield* each(stale, (story) => {
      this.drop(story);
    });
    yield* each(fresh, (story) => {
      this.add(story);
    });
    return fresh;
  }

  private add(story: Story): void {
    this.byTitle.set(story.title, story);
    for (const part of [story.title, story.link, story.card]) this.byPart.set(part, story);
    for (let at = story.card.parentNode; at && !this.holders.has(at); at = at.parentNode) this.holders.add(at);
  }

  private drop(story: Story): void {
    this.byTitle.delete(story.title);
    for (const part of [story.title, story.link, story.card]) if (this.at(part) === story) this.byPart.delete(part);
    this.onDrop(story);
  }
}

function within(node: Node | null, roots: ReadonlySet<Node>): boolean {
  for (let at = node; at; at = at.parentNode) if (roots.has(at)) return true;
  return false;
}
