import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";
import type * as Onnx from "onnxruntime-web";
import { messageOf } from "../error.ts";

export type RuntimeName = "native" | "web";

export interface Runtime {
  name: RuntimeName;
  onnx: Pick<typeof Onnx, "InferenceSession" | "Tensor">;
}

/** Workers inherit this flag from the thread that starts them. */
const SAID = "baitmeter:web-runtime-said";

async function loadWeb(): Promise<Runtime> {
  const onnx = await import("onnxruntime-web");
  // Its own workers would outlive a session and keep the process from ending.
  onnx.env.wasm.numThreads = 1;
  return { name: "web", onnx };
}

async function loadBest(): Promise<Runtime> {
  try {
    // The package is optional, so the type checker must not look for it.
    const native = "onnxruntime-node";
    return { name: "native", onnx: (await import(native)).default };
  } catch (error) {
    if (isMainThread || !getEnvironmentData(SAID)) {
      const cause = messageOf(error).split("\n")[0];
      process.stderr.write(
        `onnxruntime-node did not load (${cause}), so the slower onnxruntime-web is used: reinstall with ONNXRUNTIME_NODE_INSTALL=skip.\n`,
      );
    }
    setEnvironmentData(SAID, true);
    return loadWeb();
  }
}

let best: Promise<Runtime> | undefined;

/**
 * The native ONNX Runtime, or else its WebAssembly build, which is said once on standard error.
 * Calling this before starting workers keeps each of them from saying it again.
 */
export function loadRuntime(name?: RuntimeName): Promise<Runtime> {
  if (name === "web") return loadWeb();
  best ??= loadBest();
  return best;
}
