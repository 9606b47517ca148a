import type { Marker } from "./marker.ts";
import type { Story } from "./story.ts";
import { Tooltip } from "./tooltip.ts";

/** Milliseconds for which the pointer must rest before the tooltip comes or goes. */
const REST = 300;

/** Listens to the reader: hovering, focus, unfolding and the context menu. Returns what that menu's items do. */
export function interact(marker: Marker, signal: AbortSignal): (clickbait: boolean) => Promise<void> {
  const { painter, stories } = marker;
  const tooltip = new Tooltip();
  let timer: number | undefined;
  let chosen: { story?: Story; target: Element } | undefined;

  const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void) =>
    addEventListener(type, listener, { capture: true, signal });
  const first = (event: Event, find: (node: Node) => Story | undefined) => {
    for (const node of event.composedPath()) {
      const story = node instanceof Element && find(node);
      if (story) return { story, node };
    }
    return undefined;
  };
  const hiding = (event: Event) => first(event, (node) => painter.hiddenBy(node));
  const marked = (event: Event) =>
    hiding(event) ??
    first(event, (node) => {
      const story = stories.at(node);
      return story && painter.has(story) && (node === story.title || node === story.link) ? story : undefined;
    });
  const hide = () => {
    clearTimeout(timer);
    tooltip.hide();
  };

  function attend(event: Event, delay: number): void {
    clearTimeout(timer);
    if (event.composedPath().includes(tooltip.host)) return;
    const found = marked(event);
    if (!found && !tooltip.story && !tooltip.host.isConnected) return;
    const near = found && (painter.hiddenBy(found.node) ? found.node : found.story.title);
    timer = window.setTimeout(() => (found && near ? tooltip.show(found.story, near) : hide()), delay);
  }

  function unfold(event: Event): void {
    const found = hiding(event);
    if (!found) return;
    // The card may be a link, or inside one, and this click is not meant for it.
    event.preventDefault();
    event.stopImmediatePropagation();
    hide();
    marker.open(found.story);
    if (event.type === "keydown") (found.story.link as HTMLElement).focus({ preventScroll: true });
  }

  on("pointerover", (event) => attend(event, REST));
  on("focusin", (event) => attend(event, 0));
  on("click", (event) => {
    if (!event.composedPath().includes(tooltip.host)) hide();
    unfold(event);
  });
  on("keydown", (event) => {
    if (event.key === "Escape") hide();
    else if (event.key === "Enter" || event.key === " ") unfold(event);
  });
  // Focusing a link scrolls to it, and its tooltip, which is still on its way, must not be called off.
  on("scroll", () => tooltip.host.isConnected && hide());
  on("contextmenu", (event) => {
    chosen = { story: first(event, (node) => stories.at(node))?.story, target: event.composedPath()[0] as Element };
  });
  signal.addEventListener("abort", hide);

  return async (clickbait) => {
    if (!chosen) return;
    const { story, target } = chosen;
    if (story?.rating) await tooltip.correct(story, clickbait, target);
    else tooltip.say("Baitmeter does not judge this: it is not a headline in the model's language.", target);
  };
}
