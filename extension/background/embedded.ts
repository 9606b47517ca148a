import base64 from "../../weights/fast.safetensors";

/**
 * The build puts this in place of the library's own decoder, which must run on older engines too. An idle background
 * is stopped, so the model is decoded often, and the browser does it many times faster.
 */
export const fastBytes = (): Uint8Array =>
  (Uint8Array as unknown as { fromBase64(text: string): Uint8Array }).fromBase64(base64);
