import base64 from "../../../weights/fast.safetensors";

/** The file of the bundled `fast` model, which the build writes into this module. */
export function fastBytes(): Uint8Array {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
