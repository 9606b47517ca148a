import { readFile } from "node:fs/promises";
import { BaitmeterError, messageOf } from "../error.ts";
import { packageFile } from "../system/package-file.ts";
import { BUNDLED, DEFAULT_MODEL } from "./bundled.ts";
import { decodeModel, type ModelFile, type ModelSource } from "./model-file.ts";

/** The file behind a bundled model's name; any other name is a path. */
export const modelPath = (name: string): string =>
  BUNDLED.includes(name) ? packageFile(`weights/${name}.safetensors`) : name;

/** Reads a bundled model by name, a model file by path, or one from its bytes. */
export async function readModel(source: ModelSource = DEFAULT_MODEL): Promise<ModelFile> {
  if (typeof source !== "string") return decodeModel(source, "The given model");
  const bytes = await readFile(modelPath(source)).catch((error: NodeJS.ErrnoException) => {
    const cause = { ENOENT: "does not exist", EISDIR: "is a folder" }[error.code ?? ""];
    throw new BaitmeterError(
      `The model ${source} ${cause ?? `cannot be read (${messageOf(error)})`}: ` +
        `name a file that \`baitmeter train\` wrote, or one of ${BUNDLED.join(", ")}.`,
    );
  });
  return decodeModel(bytes, `The model ${source}`);
}
