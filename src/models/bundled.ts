/** The models that ship in the package, each as `weights/NAME.safetensors`. */
export const BUNDLED: readonly string[] = ["fast", "accurate", "linear", "hybrid"];

export const DEFAULT_MODEL = "fast";
