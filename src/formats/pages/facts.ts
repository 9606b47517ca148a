import { decodeHTMLStrict } from "entities/decode";
import { isObject } from "../columns.ts";
import { parseJson } from "../json.ts";
import { oneLine } from "../markup.ts";
import { shownIn } from "./dom.ts";

/** What a page says about itself. */
export interface Facts {
  /** The first value that any of these `<meta>` names has. */
  meta(...names: string[]): string;
  title: string;
  /** Its top-level headings, without those that are only a link to the front page. */
  headings: string[];
  /** The headline in its structured data. */
  headline: string;
  /** The names that the site goes by. */
  siteNames: string[];
  /** Its own address, as it gives it. */
  canonical?: string;
  /** Whether it calls itself an article. */
  isArticle: boolean;
}

const HOME_LINK = 'a[href="/"], a[rel~="home"]';

const clean = (value: unknown) => (typeof value === "string" ? oneLine(decodeHTMLStrict(value.slice(0, 10_000))) : "");

function structuredData(document: Document): Record<string, unknown>[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap((script) => {
    try {
      const things = [parseJson(script.textContent ?? "")].flat().filter(isObject);
      return things.flatMap((thing) => [thing, thing["@graph"]].flat()).filter(isObject);
    } catch {
      return [];
    }
  });
}

export function factsOf(document: Document): Facts {
  const metas = new Map<string, string>();
  for (const element of document.querySelectorAll("meta[content]")) {
    const content = clean(element.getAttribute("content"));
    for (const name of [element.getAttribute("property"), element.getAttribute("name")]) {
      if (name && content && !metas.has(name.toLowerCase())) metas.set(name.toLowerCase(), content);
    }
  }
  const meta = (...names: string[]) => names.map((name) => metas.get(name)).find(Boolean) ?? "";
  const things = structuredData(document);
  const typed = (type: RegExp) =>
    things.filter((thing) => [thing["@type"]].flat().some((one) => type.test(clean(one))));
  const [article] = typed(/Article|Posting|Report/);
  const homeLinks = [...document.querySelectorAll(HOME_LINK)].slice(0, 5);
  const siteNames = [
    ...["og:site_name", "application-name", "apple-mobile-web-app-title", "twitter:site", "publisher"].map((name) =>
      meta(name),
    ),
    ...[...typed(/^WebSite$|Organization$/), ...things.map((thing) => thing.publisher)].map((site) =>
      isObject(site) ? clean(site.name) : "",
    ),
    ...homeLinks.map((link) => shownIn(link) || clean(link.querySelector("img")?.getAttribute("alt"))),
  ];
  const headings = [...document.querySelectorAll("h1")]
    .slice(0, 20)
    .filter((h1) => !h1.querySelector(HOME_LINK) && !h1.closest(HOME_LINK));
  const canonical = document.querySelector('link[rel="canonical"]')?.getAttribute("href") || meta("og:url");
  return {
    meta,
    title: clean(
      [...document.querySelectorAll("title")].slice(0, 20).find((title) => !title.closest("svg"))?.textContent,
    ),
    headings: headings.map((heading) => shownIn(heading)).filter(Boolean),
    headline: clean(article?.headline),
    siteNames: siteNames.filter((name) => name && name.length <= 80).slice(0, 30),
    canonical: /^https?:/i.test(canonical) && URL.canParse(canonical) ? canonical : undefined,
    isArticle: article !== undefined || /article/i.test(meta("og:type")),
  };
}
