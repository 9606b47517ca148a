import sharp from "sharp";
import { seeded } from "../../src/learn/random.ts";
import type { Example } from "../../src/post.ts";

const TOPICS = [
  { stem: "fire", colour: [220, 40, 30] },
  { stem: "leaf", colour: [40, 190, 60] },
  { stem: "wave", colour: [30, 60, 220] },
];
const SHADES = 4;

/** A few shades of each topic's colour, as PNG files. */
const pictures = await Promise.all(
  TOPICS.map(({ colour }) =>
    Promise.all(
      Array.from({ length: SHADES }, (_, shade) => {
        const [r, g, b] = colour.map((value) => value + 8 * shade);
        return sharp({ create: { width: 40, height: 30, channels: 3, background: { r, g, b } } })
          .png()
          .toBuffer();
      }),
    ),
  ),
);

/**
 * Posts that are clickbait exactly when their text, or their picture, is on another topic than their description.
 * No field says anything about the label by itself.
 */
export function matchingTask(field: "text" | "picture", count: number, seed: number): Example[] {
  const random = seeded(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const words = (topic: number, length: number) =>
    Array.from({ length }, () => TOPICS[topic].stem + "abcdefghijklmnopqrstuvwxyz"[below(26)]).join(" ");
  return Array.from({ length: count }, (_, row) => {
    const clickbait = row % 2 === 0;
    const topic = below(TOPICS.length);
    const shown = clickbait ? (topic + 1 + below(TOPICS.length - 1)) % TOPICS.length : topic;
    const post = {
      text: words(field === "text" ? shown : below(TOPICS.length), 6),
      description: words(topic, 10),
      ...(field === "picture" && { pictures: [pictures[shown][below(SHADES)]] }),
    };
    return { id: String(row), post, label: { mean: Number(clickbait), clickbait } };
  });
}
