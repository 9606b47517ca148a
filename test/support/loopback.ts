import { createServer } from "node:http";
import { afterAll } from "vitest";

/** Serves routes on loopback until the test file ends. A route is a body or a handler; any other path is a 404. */
export async function loopback(routes) {
  const server = createServer((request, response) => {
    const route = routes[request.url.split("?")[0]];
    if (typeof route === "function") route(request, response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
