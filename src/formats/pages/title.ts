import { keyOf } from "../columns.ts";
import type { Facts } from "./facts.ts";

const SEPARATOR = /\s+(?:[-–—·•»«/~]+|::)\s+|\s*[|｜]\s*|:\s+/g;
/** What sites add to their name in a title: BuzzFeed is also "BuzzFeed News", and Salon "Salon.com". */
const TRIMMINGS = /^(?:https?)?(?:www)?(?:the)?(.{2,}?)(?:news|online|magazine|blog)?(?:com|org|net|couk|comau)?$/;

const bareName = (name: string) => keyOf(name).replace(TRIMMINGS, "$1");

/** Whether a host's label is made of the starts of these words, as "nytimes" is of "New York Times". */
function abbreviates(label: string, words: string[]): boolean {
  if (words.length === 0) return label === "";
  for (let length = 1; label.length >= length && words[0].startsWith(label.slice(0, length)); length++) {
    if (abbreviates(label.slice(length), words.slice(1))) return true;
  }
  return false;
}

/** A test for whether some words are the site's name, by what the page declares and by its host. */
export function siteNameTest({ siteNames, canonical }: Facts, url?: string): (text: string) => boolean {
  const hosts = [url, canonical].flatMap((address) => (address ? [new URL(address).hostname] : []));
  const named = hosts.filter((host) => /[a-z]/.test(host) && host.includes("."));
  // The label before "com" or "co.uk" is the name; those before it, such as "sport", are sections.
  const labels = named.map(
    (host) =>
      host
        .replace(/(?:\.(?:com?|org|net|ac|gov))?\.[^.]+$/, "")
        .split(".")
        .at(-1) ?? "",
  );
  const names = new Set([...siteNames, ...named, ...labels].map(bareName));
  for (const generic of ["", "home", "homepage", "logo", "news"]) names.delete(generic);
  return (text) => {
    if (text.length > 80) return false;
    const words = text.replace(/^the /i, "").split(" ").map(keyOf).filter(Boolean);
    return (
      names.has(bareName(text)) ||
      (words.length > 1 && words.length < 6 && labels.some((label) => label.length > 2 && abbreviates(label, words)))
    );
  };
}

/** A title without the site's name at its end or start. Nothing else is ever cut. */
export function withoutSiteName(title: string, isSiteName: (text: string) => boolean): string {
  const cuts = [...title.matchAll(SEPARATOR)].map(({ index, 0: separator }) => [
    title.slice(0, index),
    title.slice(index + separator.length),
  ]);
  const atEnd = cuts.find(([before, after]) => before && isSiteName(after));
  if (atEnd) return withoutSiteName(atEnd[0], isSiteName);
  return cuts.findLast(([before, after]) => after && isSiteName(before))?.[1] ?? title;
}

/** A title's parts, as its separators divide it. */
export function titleParts(title: string): string[] {
  return title.split(SEPARATOR).filter(Boolean);
}

/** Whether a title is a heading and then, after a bar, a few words: a site's name that the page declares nowhere. */
function onlyAddsName(title: string, heading: string): boolean {
  const rest = title.startsWith(heading) && /^ [|｜] (.+)$/.exec(title.slice(heading.length))?.[1];
  return Boolean(rest && rest.length < heading.length);
}

/** A page's headline: the title that agrees with its main heading, or else the one that it declares most plainly. */
export function pageHeadline(facts: Facts, isSiteName: (text: string) => boolean): string {
  const declared = [facts.meta("og:title"), facts.headline, facts.meta("twitter:title"), facts.title];
  const titles = declared
    .map((title) => withoutSiteName(title.slice(0, 2000), isSiteName))
    .filter((title) => title && !isSiteName(title));
  const headings = facts.headings.filter((heading) => !isSiteName(heading));
  const shown = new Set(headings.map(keyOf));
  const agreed = titles.find((title) => shown.has(keyOf(title)));
  return (
    agreed ??
    headings.find((heading) => titles[0] && onlyAddsName(titles[0], heading)) ??
    titles[0] ??
    headings[0] ??
    ""
  );
}
