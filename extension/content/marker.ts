import { background, type Listed } from "../shared/messages.ts";
import type { Settings } from "../shared/stored.ts";
import { removeCopiedMarks } from "./attributes.ts";
import { findStories } from "./find-stories.ts";
import { keepingPlace } from "./keep-place.ts";
import { PageWatcher } from "./page-watcher.ts";
import { Painter } from "./painter.ts";
import { Ratings } from "./ratings.ts";
import { each, inSlices } from "./slices.ts";
import { Stories } from "./stories.ts";
import { isBait, type Story } from "./story.ts";

/** Milliseconds for which changes are gathered. After a long pass the wait is longer, which bounds our share. */
const WAIT = { least: 40, most: 2000, perWorked: 4 };

/** Keeps one page's bait marked, from its creation until `signal` aborts, which restores the page. */
export class Marker {
  readonly painter = new Painter();
  readonly stories = new Stories((story) => this.painter.clear(story));
  private readonly ratings = new Ratings();
  private readonly watcher: PageWatcher;
  private state: "idle" | "busy" | "behind" = "idle";
  private outdated = false;
  private shownCount = 0;
  private wait = 0;
  private settings: Settings;
  private readonly signal: AbortSignal;

  constructor(settings: Settings, signal: AbortSignal) {
    this.settings = settings;
    this.signal = signal;
    this.watcher = new PageWatcher(() => this.schedule(), signal);
    signal.addEventListener("abort", () => {
      this.reflow(() => this.painter.clearAll());
      this.showCount();
    });
    this.schedule();
  }

  /** Takes up a new mode or threshold at once. */
  apply(settings: Settings): void {
    if (settings.mode === this.settings.mode && settings.threshold === this.settings.threshold) return;
    this.reflow(() => {
      const refold = settings.mode !== this.settings.mode;
      this.settings = settings;
      for (const story of this.stories.all()) {
        if (refold) story.opened = false;
        this.paint(story, true);
      }
    }, settings);
    this.showCount();
  }

  /** Judges everything again, after a correction or a change of model. */
  rejudge(): void {
    this.outdated = true;
    this.schedule();
  }

  open(story: Story): void {
    story.opened = true;
    this.paint(story, true);
  }

  /** The stories that were judged. */
  list(): Listed[] {
    const { threshold } = this.settings;
    return this.stories
      .all()
      .flatMap((story) =>
        story.rating ? [{ ...story.rating, text: story.text, bait: isBait(story, threshold) }] : [],
      );
  }

  showCount(again = false): void {
    if (this.painter.count === this.shownCount && !again) return;
    this.shownCount = this.painter.count;
    background.count(this.shownCount).catch(() => {});
  }

  private reflow(change: () => void, next = this.settings): void {
    if (this.settings.mode === "hide" || next.mode === "hide") keepingPlace(this.stories.all(), change);
    else change();
  }

  private paint(story: Story, atOnce: boolean): void {
    if (isBait(story, this.settings.threshold)) this.painter.paint(story, this.settings.mode, atOnce);
    else this.painter.clear(story);
  }

  private schedule(): void {
    if (this.state !== "idle") {
      this.state = "behind";
      return;
    }
    this.state = "busy";
    setTimeout(async () => {
      const started = performance.now();
      this.state = "busy";
      // A pass fails when it is stopped, or when the background is not there. The next one then judges what it missed.
      await this.pass().catch(() => {
        this.outdated = true;
      });
      this.wait = Math.min(WAIT.most, Math.max(WAIT.least, WAIT.perWorked * (performance.now() - started)));
      const behind = this.state !== "busy";
      this.state = "idle";
      if (behind && !this.signal.aborted) this.schedule();
    }, this.wait);
  }

  private *read(): Generator<void, Story[]> {
    const changes = this.watcher.take();
    const roots = new Set(yield* this.stories.rootsFor(changes));
    for (const root of [...roots]) for (const shadow of yield* this.watcher.shadowRoots(root)) roots.add(shadow);
    yield* each(roots, removeCopiedMarks);
    const found = yield* findStories([...roots]);
    const fresh = yield* this.stories.replace([...roots], found, changes.removed);
    this.painter.repair();
    // A card that was read again may have gained an editor, which must stay usable.
    yield* each(fresh.length < found.length ? found : [], ({ title }) => {
      const story = this.stories.at(title);
      if (story?.rating) this.paint(story, false);
    });
    return fresh;
  }

  private async pass(): Promise<void> {
    const { signal, painter, ratings } = this;
    for await (const batch of ratings.rate(await inSlices(this.read(), signal))) {
      signal.throwIfAborted();
      for (const story of batch) this.paint(story, false);
    }
    if (this.outdated) {
      this.outdated = false;
      ratings.forget();
      for await (const batch of ratings.rate(this.stories.all())) {
        signal.throwIfAborted();
        const turned = batch.filter((story) => isBait(story, this.settings.threshold) !== painter.has(story));
        if (turned.length === 0) continue;
        this.reflow(() => {
          for (const story of turned) this.paint(story, true);
        });
      }
    }
    this.showCount();
  }
}
