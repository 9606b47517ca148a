import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";

const queues = new WeakMap<Socket, Set<ServerResponse>>();

function queueOf(socket: Socket): Set<ServerResponse> {
  const queue = new Set<ServerResponse>();
  socket.once("close", () => {
    for (const response of queue) response.destroy().emit("close");
  });
  return queue;
}

/**
 * Node never closes a response that still waits behind another when its connection ends. This does, so that whatever is
 * counted until "close" is let go.
 */
export function closeWithConnection(response: ServerResponse): void {
  if (response.socket) return;
  const queue = queues.getOrInsertComputed(response.req.socket, queueOf);
  queue.add(response);
  response.once("socket", () => queue.delete(response));
}
