import base64 from "../../../weights/fast.safetensors";

/** The file of the bundled `fast` model, which the build writes into this module. */
export const fastBytes = (): Uint8Array => Uint8Array.fromBase64(base64);
