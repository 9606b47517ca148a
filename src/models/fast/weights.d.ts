/** The build loads a model file as its bytes in base64. */
declare module "*.safetensors" {
  const base64: string;
  export default base64;
}
