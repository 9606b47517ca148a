import sharp from "sharp";

/** How a backbone's pictures were prepared in its own training: fields of timm's `pretrained_cfg`. */
export interface Preparation {
  crop_pct: number;
  interpolation: string;
  mean: readonly number[];
  std: readonly number[];
}

export const SIDE = 224;
/** A larger picture is refused from its header, before any of it is decoded. */
const MOST_PIXELS = 50_000_000;

async function centreOf(bytes: Uint8Array, { crop_pct: crop, interpolation }: Preparation): Promise<Uint8Array> {
  const picture = sharp(bytes, { limitInputPixels: MOST_PIXELS, autoOrient: true, failOn: "error" });
  // A drawing's cost has no bound that its header would show.
  if ((await picture.metadata()).format === "svg") throw new Error("SVG is not read");
  const side = Math.max(SIDE, Math.floor(SIDE / crop));
  const margin = Math.round((side - SIDE) / 2);
  return picture
    .flatten({ background: "white" })
    .resize(side, side, { fit: "cover", kernel: interpolation === "bilinear" ? "linear" : "cubic" })
    .extract({ left: margin, top: margin, width: SIDE, height: SIDE })
    .toColourspace("srgb")
    .raw({ depth: "uchar" })
    .toBuffer();
}

/** The middle of a picture as three standardised planes of 224 × 224, or undefined if it cannot be decoded. */
export async function pixelsOf(bytes: Uint8Array, preparation: Preparation): Promise<Float32Array | undefined> {
  let colours: Uint8Array;
  try {
    colours = await centreOf(bytes, preparation);
  } catch {
    return undefined;
  }
  const { mean, std } = preparation;
  const area = SIDE * SIDE;
  const planes = new Float32Array(3 * area);
  for (let plane = 0; plane < 3; plane++) {
    for (let at = 0; at < area; at++)
      planes[plane * area + at] = (colours[3 * at + plane] / 255 - mean[plane]) / std[plane];
  }
  return planes;
}
