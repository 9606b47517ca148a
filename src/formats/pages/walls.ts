import { keyOf } from "../columns.ts";
import { countShownWords, shownIn } from "./dom.ts";
import type { Facts } from "./facts.ts";
import { titleParts } from "./title.ts";

interface Wall {
  kind: string;
  /** Matches the whole of a title, or of one of its parts, so "404 people rescued" is no error. */
  title: RegExp;
  /** Matches within the page's text. */
  text: RegExp;
}

const whole = (...phrases: string[]) => new RegExp(`^(?:${phrases.join("|")})[.!?…]*$`, "i");

const WALLS: Wall[] = [
  {
    kind: "a bot check",
    title: whole(
      "just a moment|one moment,? please|please wait|attention required|one more step|pardon our interruption|ddos-guard",
      "are you a? ?(?:robot|human|bot)|(?:robot|bot|security|browser) (?:check|checkpoint|verification|challenge)|captcha",
      "(?:human )?verification(?: required)?|(?:please )?(?:verify|verifying|confirm|prove) (?:that )?you(?: are|'re) .{3,20}",
      "checking your browser.{0,60}|access to this page has been denied|making sure you're not a bot|client challenge",
      "(?:please )?enable (?:javascript|js|cookies).{0,40}|javascript is (?:required|disabled|not available)",
    ),
    text: /(?:verify|verifying|confirm|prove|sure|know) (?:that )?you(?: are|'re) (?:a human|human|not a (?:ro)?bot)|checking (?:your browser|if the site connection)|unusual (?:traffic|activity) from|enable (?:javascript|js) and (?:cookies|disable)|complete the (?:security check|captcha)|incapsula incident|press (?:&|and) hold/i,
  },
  {
    kind: "an error page",
    title: whole(
      "(?:http )?(?:error|fehler|erreur)? ?[45]\\d\\d(?: error)?|(?:an? )?(?:server |application |unexpected )?error(?: page| (?:has )?occurred)?",
      "(?:(?:oops|whoops|sorry|uh.oh|error|[45]\\d\\d)[!,.]* ){0,2}(?:" +
        "(?:(?:the|this|that) )?(?:(?:web ?)?page|file|article|story|content|site|url)?(?: ?you.{5,30})? ?" +
        "(?:(?:was|is) )?(?:not found|not available|no longer (?:available|exists)|unavailable|does(?: not|n't) exist|(?:can't|cannot|could(?: not|n't)) be (?:found|reached))|" +
        "we (?:can't|cannot|could(?: not|n't)) (?:seem to )?find (?:that|this|the) page.{0,30}|something went wrong|nothing found|" +
        "forbidden|unauthori[sz]ed|access denied|bad (?:request|gateway)|gateway time-?out|internal server error|too many requests|" +
        "(?:service )?(?:temporarily )?unavailable|service temporarily unavailable|request (?:rejected|blocked)|you have been blocked)",
      "(?:site )?(?:under|down for) maintenance|web server is down|connection timed out|unavailable for legal reasons",
      "seite nicht gefunden|page (?:non trouvée|introuvable)|página no encontrada|página não encontrada|pagina non trovata|sayfa bulunamadı",
    ),
    text: /page (?:that )?you(?:'re| are| were)? (?:looking for|requested)|requested url (?:was not found|could not)|you don't have permission to access/i,
  },
  {
    kind: "a consent wall",
    title: whole(
      "before you continue.{0,30}|we (?:value|respect|care about) your privacy|your privacy(?: choices| settings| matters| is important.{0,10})?",
      "(?:cookie|privacy|gdpr) (?:consent|settings|preferences|notice|choices|wall|gate)|(?:manage |your )?consent(?: required)?|cookies?",
      "(?:we use|this (?:web)?site uses|accept) cookies.{0,20}|.{2,20} is (?:now )?(?:a )?part of the .{2,20} family of brands",
      "bevor (?:sie|du) .{0,30}(?:fortfahren|fortfährst|weitergehen)|avant de continuer|datenschutzeinstellungen|zustimmung",
    ),
    text: /\b(?:we|our partners|site) (?:and our (?:\d+ )?partners )?(?:uses?|stores?)\b.{0,60}\b(?:cookies|information on (?:a|your) device)|accept (?:all )?cookies|consent to .{0,40}(?:cookies|personal data)|wir (?:verwenden|nutzen) cookies|nous utilisons des cookies/i,
  },
];

/** An article has more words than this in its paragraphs. A wall has few that are not about the wall. */
const ARTICLE_WORDS = 60;
const FURNITURE = "nav, footer, aside";

const straight = (text: string) => text.replaceAll("’", "'");

function ownWords(document: Document, wall: Wall): number {
  let words = 0;
  for (const paragraph of document.querySelectorAll("p")) {
    const text = straight(shownIn(paragraph, ({ localName }) => localName === "p"));
    const aboutWall =
      wall.text.test(text) ||
      (wall.kind === "a consent wall" && /cookie|privacy|consent|personali[sz]ed|partners/i.test(text));
    if (!aboutWall && !paragraph.closest(FURNITURE)) words += countShownWords(text);
    if (words > 5 * ARTICLE_WORDS) break;
  }
  return words;
}

/** What stands in a page's place ("an error page", "a bot check" or "a consent wall"), if anything does. */
export function wallOf(document: Document, facts: Facts, headline: string): string | undefined {
  const headed = facts.headings.some((heading) => keyOf(heading) === keyOf(headline));
  for (const wall of WALLS) {
    const named = (title: string) => wall.title.test(straight(title));
    // "Access denied: how a town lost its clinic" is a headline; "Error 404: Not found | Planet" is not.
    const parts = titleParts(headline);
    const titled =
      named(headline) || (parts.some(named) && parts.every((part) => named(part) || countShownWords(part) <= 3));
    if (
      titled &&
      !(facts.isArticle && ownWords(document, wall) > ARTICLE_WORDS) &&
      ownWords(document, wall) <= 5 * ARTICLE_WORDS
    )
      return wall.kind;
    // A wall may keep the title of the article behind it, or have only the site's name.
    if (!headed && facts.headings.some(named) && ownWords(document, wall) <= ARTICLE_WORDS) return wall.kind;
  }
  if (headed && countShownWords(headline) > 3) return undefined;
  const text = straight(shownIn(document.documentElement));
  if (countShownWords(text) > 10 * ARTICLE_WORDS) return undefined;
  return WALLS.find((wall) => wall.text.test(text) && ownWords(document, wall) <= ARTICLE_WORDS / 3)?.kind;
}
