import sharp from "sharp";
import { expect, it } from "vitest";
import { pixelsOf, SIDE } from "./pixels.ts";

const PLAIN = { crop_pct: 0.875, interpolation: "bicubic", mean: [0, 0, 0], std: [1, 1, 1] };
const filled = (background, width = 60, height = 40) => sharp({ create: { width, height, channels: 4, background } });

/** The red, green and blue at a place. */
async function colourOf(picture: Promise<Buffer>, x = 100, y = 100, preparation = PLAIN): Promise<number[]> {
  const planes = await pixelsOf(await picture, preparation);
  return [0, 1, 2].map((plane) => planes[(plane * SIDE + y) * SIDE + x]);
}

const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 1));

it.each([
  ["JPEG", filled("red").jpeg(), [1, 0, 0]],
  ["WebP", filled("blue").webp(), [0, 0, 1]],
  ["GIF", filled("lime").gif(), [0, 1, 0]],
  ["transparency, as white", filled({ r: 0, g: 0, b: 0, alpha: 0 }).png(), [1, 1, 1]],
  ["grey", filled("gray").removeAlpha().toColourspace("b-w").png(), [0.5, 0.5, 0.5]],
  ["16 bits", filled("red").toColourspace("rgb16").png(), [1, 0, 0]],
  ["CMYK", filled("white").toColourspace("cmyk").jpeg(), [1, 1, 1]],
  ["one pixel", filled("red", 1, 1).png(), [1, 0, 0]],
])("reads %s", async (_, picture, colour) => {
  expect(await colourOf(picture.toBuffer())).toEqual(near(colour));
});

it("standardises each plane", async () => {
  const preparation = { ...PLAIN, mean: [0.5, 0.25, 1], std: [0.25, 0.5, 1] };
  expect(await colourOf(filled("red").png().toBuffer(), 0, 0, preparation)).toEqual([2, -0.5, -1]);
});

it("keeps the middle, turned as the camera says", async () => {
  const strip = { input: await filled("blue", 150, 100).png().toBuffer(), left: 0, top: 0 };
  const edge = { input: await filled("lime", 90, 100).png().toBuffer(), left: 0, top: 0 };
  const turned = filled("red", 300, 100).composite([strip, edge]).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  expect(await colourOf(turned, 200, 10)).toEqual(near([0, 0, 1]));
  expect(await colourOf(turned, 20, 210)).toEqual(near([1, 0, 0]));
});

it.each([
  ["nothing", new Uint8Array()],
  ["a web page", Buffer.from("<html>Not found</html>")],
  ["a drawing", Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')],
])("has no pixels for %s", async (_, bytes) => {
  expect(await pixelsOf(bytes, PLAIN)).toBeUndefined();
});
