import { BaitmeterError } from "../error.ts";
import type { Value } from "./graph.ts";
import { relu } from "./ops/activations.ts";
import { add } from "./ops/arithmetic.ts";
import { reshape } from "./ops/shaping.ts";

// These networks are only ever run forwards, on one picture: [1, 3, height, width]. Weights have timm's names, and
// sizes follow from the weights.

function stored({ graph }: Value, name: string): Value {
  if (!graph.weights[name]) throw new BaitmeterError(`The backbone has no tensor "${name}": use a whole timm model.`);
  return graph.weight(name, graph.weights[name].shape);
}

function slid({ shape }: Value, channels: number, kernel: number, stride: number, padding: number): number[] {
  return [1, channels, ...shape.slice(2).map((size) => Math.floor((Number(size) + 2 * padding - kernel) / stride) + 1)];
}

function convolution(x: Value, name: string, stride = 1): Value {
  const weight = stored(x, `${name}.weight`);
  const [channels, , kernel] = weight.shape as number[];
  const padding = (kernel - 1) / 2;
  const bias = x.graph.weights[`${name}.bias`] && stored(x, `${name}.bias`);
  const attributes = { strides: [stride, stride], pads: new Array(4).fill(padding) };
  return x.graph.node("Conv", [x, weight, bias], slid(x, channels, kernel, stride, padding), attributes);
}

function batchNorm(x: Value, name: string): Value {
  const statistics = ["weight", "bias", "running_mean", "running_var"].map((part) => stored(x, `${name}.${part}`));
  return x.graph.node("BatchNormalization", [x, ...statistics], x.shape);
}

function maxPool(x: Value, kernel: number, padding: number): Value {
  const attributes = { kernel_shape: [kernel, kernel], strides: [2, 2], pads: new Array(4).fill(padding) };
  return x.graph.node("MaxPool", [x], slid(x, x.shape[1] as number, kernel, 2, padding), attributes);
}

/** timm keeps VGG's dense layers as convolutions that cover their whole input. */
function fullyConnected(x: Value, name: string): Value {
  const { shape, data } = stored(x, `${name}.weight`).graph.weights[`${name}.weight`];
  const inputs = data.length / shape[0];
  const matrix = x.graph.constant({ shape: [shape[0], inputs], data });
  return x.graph.node("Gemm", [reshape(x, [1, inputs]), matrix, stored(x, `${name}.bias`)], [1, shape[0]], {
    transB: 1,
  });
}

/** Simonyan and Zisserman's configuration E, up to the output of FC7. */
function vgg19(picture: Value): Value {
  let x = picture;
  let layer = 0;
  for (const convolutions of [2, 2, 4, 4, 4]) {
    for (let at = 0; at < convolutions; at++, layer += 2) x = relu(convolution(x, `features.${layer}`));
    x = maxPool(x, 2, 0);
    layer++;
  }
  return relu(fullyConnected(relu(fullyConnected(x, "pre_logits.fc1")), "pre_logits.fc2"));
}

function residualBlock(input: Value, name: string, depth: number, stride: number): Value {
  let x = input;
  for (let layer = 1; layer <= depth; layer++) {
    // The stride is in a block's first 3 × 3 convolution, which is always its last but one.
    x = batchNorm(convolution(x, `${name}.conv${layer}`, layer === depth - 1 ? stride : 1), `${name}.bn${layer}`);
    if (layer < depth) x = relu(x);
  }
  if (stride === 1 && x.shape[1] === input.shape[1]) return relu(add(x, input));
  return relu(add(x, batchNorm(convolution(input, `${name}.downsample.0`, stride), `${name}.downsample.1`)));
}

/** He et al.'s residual network, up to the average over positions. */
function resNet(picture: Value, stages: readonly number[], depth: number): Value {
  let x = maxPool(relu(batchNorm(convolution(picture, "conv1", 2), "bn1")), 3, 1);
  stages.forEach((blocks, stage) => {
    for (let block = 0; block < blocks; block++) {
      x = residualBlock(x, `layer${stage + 1}.${block}`, depth, stage > 0 && block === 0 ? 2 : 1);
    }
  });
  return reshape(x.graph.node("GlobalAveragePool", [x], [1, x.shape[1], 1, 1]), [1, x.shape[1]]);
}

/** From a picture to its features, [1, width], by timm's name for the architecture. */
export const PICTURE_NETWORKS: ReadonlyMap<string, (picture: Value) => Value> = new Map([
  ["vgg19", vgg19],
  ["resnet18", (picture) => resNet(picture, [2, 2, 2, 2], 2)],
  ["resnet50", (picture) => resNet(picture, [3, 4, 6, 3], 3)],
]);
