import { fileURLToPath } from "node:url";

// Built code sits directly in dist/; tests run this file from src/system/.
const root = new URL(import.meta.url.endsWith(".ts") ? "../../" : "../", import.meta.url);

/** The path of a file that ships in the package, such as `weights/linear.safetensors`. */
export function packageFile(name: string): string {
  return fileURLToPath(new URL(name, root));
}
