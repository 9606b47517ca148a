import type { ServerResponse } from "node:http";
import { Transform } from "node:stream";
import type { FastifyReply, preParsingHookHandler } from "fastify";
import { SERVICE_LIMITS } from "./limits.ts";
import { busy } from "./refusal.ts";

/** Bounds the memory in large bodies and answers. Small ones are not counted, so large ones cannot crowd them out. */
export interface HeldBytes {
  /** A hook that refuses a large body when there is no room for it. */
  admit: preParsingHookHandler;
  /** Counts an answer until its client has taken it, and lets go of a client that stops reading. */
  sending(reply: FastifyReply, bytes: number): void;
  /** @throws {Refusal} if there is no room left */
  check(): void;
}

export function heldBytes(most: number = SERVICE_LIMITS.heldBytes): HeldBytes {
  const { smallBytes, bodyBytes, clientSeconds } = SERVICE_LIMITS;
  const full = () => busy("holding as many large requests as it can");
  let held = 0;

  function hold(response: ServerResponse, bytes: number): void {
    if (response.destroyed) return;
    held += bytes;
    response.once("close", () => {
      held -= bytes;
    });
  }

  function reserve(response: ServerResponse, bytes: number): Error | null {
    if (held + bytes > most) return full();
    hold(response, bytes);
    return null;
  }

  /** A body of unknown length reserves the most that it could need, once it proves large. */
  function counting(response: ServerResponse): Transform {
    let size = 0;
    return new Transform({
      transform(chunk, _, done) {
        const wasSmall = size <= smallBytes;
        size += chunk.length;
        done(wasSmall && size > smallBytes ? reserve(response, bodyBytes) : null, chunk);
      },
    });
  }

  return {
    admit({ headers }, { raw }, payload, done) {
      if (headers["transfer-encoding"]) return done(null, payload.pipe(counting(raw)));
      const length = Number(headers["content-length"]);
      done(length > smallBytes && length <= bodyBytes ? reserve(raw, length) : null, payload);
    },
    sending({ raw }, bytes) {
      if (bytes <= smallBytes) return;
      hold(raw, bytes);
      raw.setTimeout(1000 * clientSeconds);
    },
    check() {
      if (held > most) throw full();
    },
  };
}
