/** The shape of a transformer encoder, and what it was taught. */
export interface EncoderSettings {
  layers: number;
  width: number;
  heads: number;
  /** The width inside each feed-forward block. */
  inner: number;
  vocabulary: number;
  /** The most tokens read of a text. */
  tokens: number;
  /** Layer normalisation's guard against dividing by zero. */
  epsilon: number;
  /** Whether it labels texts with their letter case when it is a teacher. Verdicts never see case. */
  cased?: boolean;
  /** Whether it learnt from single judgements, without which its spread over the levels means nothing. */
  disagreement?: boolean;
}
