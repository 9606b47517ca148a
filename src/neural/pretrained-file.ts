import { existsSync } from "node:fs";
import { join } from "node:path";
import { BaitmeterError, messageOf } from "../error.ts";
import { cacheFolder } from "../system/cache-folder.ts";
import { writeWhole } from "../system/write-whole.ts";

const HUB_NAME = /^(?:\w[\w.-]*\/)?\w[\w.-]*$/;

/**
 * The path of one file of a pretrained model. `source` is a folder, or else a name on the Hugging Face hub
 * (`HF_ENDPOINT` and `HF_TOKEN` apply), whose file is downloaded once into the cache.
 */
export async function pretrainedFile(source: string, name: string): Promise<string> {
  if (existsSync(source)) {
    if (existsSync(join(source, name))) return join(source, name);
    throw new BaitmeterError(`${source} has no ${name}: name a folder that holds a Hugging Face model.`);
  }
  if (!HUB_NAME.test(source))
    throw new BaitmeterError(`${source} is neither a folder nor a Hugging Face model's name.`);
  const path = join(cacheFolder("pretrained"), source, name);
  if (existsSync(path)) return path;
  try {
    const { HF_ENDPOINT, HF_TOKEN } = process.env;
    // Mirrors serve this address, but not all the API calls and headers that @huggingface/hub needs.
    const response = await fetch(`${HF_ENDPOINT || "https://huggingface.co"}/${source}/resolve/main/${name}`, {
      headers: HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {},
    });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    await writeWhole(path, response.body);
    return path;
  } catch (error) {
    throw new BaitmeterError(
      `Could not download ${name} of ${source} (${messageOf(error)}): check the name, or give a folder that holds the model.`,
    );
  }
}
