/** Texts as numbers: word 0 is the most frequent. */
export interface NumberedTexts {
  words: string[];
  counts: Uint32Array;
  /** Every text's words, end to end. */
  tokens: Int32Array;
  /** Text `n` runs from `starts[n]` to `starts[n + 1]`. */
  starts: Uint32Array;
}

/** Collects texts at four bytes a word. */
export class TokenCorpus {
  private readonly ids = new Map<string, number>();
  private readonly counts: number[] = [];
  private readonly starts = [0];
  private tokens = new Int32Array(1024);
  private length = 0;

  add(words: readonly string[]): void {
    if (this.length + words.length > this.tokens.length) {
      const larger = new Int32Array(2 * (this.length + words.length));
      larger.set(this.tokens);
      this.tokens = larger;
    }
    for (const word of words) {
      let id = this.ids.get(word);
      if (id === undefined) {
        id = this.counts.push(0) - 1;
        this.ids.set(word, id);
      }
      this.counts[id]++;
      this.tokens[this.length++] = id;
    }
    this.starts.push(this.length);
  }

  /** The texts with only the `limit` most frequent of the words that occur `minimum` times. */
  numbered(minimum: number, limit: number): NumberedTexts {
    const kept = [...this.ids]
      .filter(([, id]) => this.counts[id] >= minimum)
      .sort(([, a], [, b]) => this.counts[b] - this.counts[a])
      .slice(0, limit);
    const ranks = new Int32Array(this.counts.length).fill(-1);
    kept.forEach(([, id], rank) => {
      ranks[id] = rank;
    });
    const counts = Uint32Array.from(kept, ([, id]) => this.counts[id]);
    const tokens = new Int32Array(counts.reduce((sum, count) => sum + count, 0));
    const starts = new Uint32Array(this.starts.length);
    for (let text = 1, from = 0, to = 0; text < starts.length; text++) {
      for (; from < this.starts[text]; from++) {
        if (ranks[this.tokens[from]] >= 0) tokens[to++] = ranks[this.tokens[from]];
      }
      starts[text] = to;
    }
    return { words: kept.map(([word]) => word), counts, tokens, starts };
  }
}
