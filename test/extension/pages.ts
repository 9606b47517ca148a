// Model-labelled, and far enough from the threshold for any sound model.
export const BAIT = [
  "You won't believe what this dog did next",
  "17 things only people who love pizza will understand",
  "This one weird trick will change your life forever",
  "Here's why you should never do this in the shower",
];
export const NEWS = [
  "Senate passes budget bill after overnight session",
  "Earthquake kills 12 in northern Italy, officials say",
  "Federal Reserve raises interest rates by a quarter point",
  "Japan's prime minister resigns after election defeat",
];
export const TEASER =
  "The full account follows, with pictures from the scene and the reactions of those who were there.";

let stories = 0;

export function card(text, extra = "") {
  const href = `/story/${++stories}`;
  return `<article class="card"><a class="picture" href="${href}"></a>
    <div><h2><a href="${href}">${text}</a></h2><p>${TEASER}</p>${extra}</div></article>`;
}

export const cards = (texts) => texts.map((text) => card(text)).join("");

export const page = (body, { lang = "en", style = "" } = {}) => `<!doctype html><html lang="${lang}">
  <title>The Daily Example</title>
  <style nonce="page">
    body { max-width: 720px; margin: auto; font: 16px/1.4 Georgia, serif }
    a { color: inherit; text-decoration: none } h2 { margin: 0; font-size: 20px }
    .card { display: flex; gap: 16px; padding: 12px 0; border-top: 1px solid #ddd }
    .picture { flex: none; width: 150px; height: 100px; background: #9ab }
    ${style}
  </style><body>${body}</body></html>`;

/** Bait and news by turns. */
export const MIXED = NEWS.flatMap((news, at) => [news, BAIT[at]]);
export const frontPage = (texts = MIXED, options = {}) => page(`<main>${cards(texts)}</main>`, options);

/** A post as X lays it out: the text is no link, and the link has no text. */
export const tweet = (text, link = true) => `<article>
  <div><a href="/morning">What You Need To Know Today</a> <a href="/morning/status/${++stories}"><time>2h</time></a></div>
  <div data-testid="tweetText" lang="en"><span>${text}</span></div>
  <div class="preview">${link ? `<a href="http://localhost/${stories}"><img alt="" width="300" height="80"></a>` : ""}</div>
  <div role="group"><button>Reply</button> <button>Like</button></div></article>`;

/** A post in markup that no network uses. */
export const plainPost = (text) => `<article>
  <a href="/ann">Ann</a> <a href="/posts/${++stories}"><time>5 minutes ago</time></a>
  <p>${text} <a href="http://localhost/${stories}">example.com/2027/a-story…</a></p></article>`;
