import { messageOf } from "../src/error.ts";
import { byId, fill } from "./dom.ts";
import { startDrafts } from "./drafts.ts";
import { startFeed } from "./feed.ts";
import { SERVICE } from "./service.ts";
import { startSpreadsheet } from "./spreadsheet.ts";

// The weights are most of the site, so the page appears without waiting for them.
const model = import("../src/browser.ts").then(({ loadModel }) => loadModel());
model.then(
  ({ id }) => fill(byId("model-id"), `Model ${id}`),
  (error) => fill(byId("failure"), `The model could not be loaded (${messageOf(error)}). Reload the page.`),
);

const links = [...document.querySelectorAll<HTMLAnchorElement>("nav a")];

function showView(): void {
  const current = links.find((link) => link.hash === location.hash && !link.hidden) ?? links[0];
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  for (const view of document.querySelectorAll<HTMLElement>("[data-view]")) {
    view.hidden = `#${view.dataset.view}` !== current.hash;
  }
}

if (SERVICE) {
  for (const link of [...links, byId("api-link")]) link.hidden = false;
  startFeed();
}
addEventListener("hashchange", showView);
showView();
startDrafts(model);
startSpreadsheet(model);
