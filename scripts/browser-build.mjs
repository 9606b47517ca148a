/** esbuild's options for any bundle that runs outside Node and holds the `fast` model. */
export const browserBuild = {
  bundle: true,
  format: "esm",
  platform: "browser",
  target: "es2025",
  loader: { ".safetensors": "base64" },
  logLevel: "warning",
};
