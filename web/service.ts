/** `open` or `token` when `baitmeter serve` gave this page; undefined on a static site. */
export const SERVICE = document.body.dataset.service;

/** The page's own folder, without any password that it was opened with, which `fetch` refuses. */
export const SERVICE_URL = new URL(".", location.origin + location.pathname).href;

/** Asks the service. An error's message is a sentence for the user. */
export async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(new URL(path, SERVICE_URL), init).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new Error(answer?.error ?? `The server answered ${response.status}.`);
}
