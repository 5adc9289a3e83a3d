export type JsonObject = Record<string, unknown>;

export interface SafetensorsWeights {
  format: 'safetensors';
  shards: Blob[];
  /** A LoRA adapter, to be merged onto the shards. */
  adapter?: { config: JsonObject; weights: Blob };
}

export interface OnnxWeights {
  format: 'onnx';
  /** Within the model's folder, such as `onnx/model_q4.onnx`. */
  path: string;
  graph: Blob;
  /** Fetches a data file by the location that the graph gives for it. */
  readData(location: string): Promise<Blob>;
}

/** One model at one precision, wherever it came from. Blobs stay on disk until the engine slices them. */
export interface ModelFiles {
  name: string;
  revision?: string;
  step?: number;
  dtype: string;
  weights: SafetensorsWeights | OnnxWeights;
  config: JsonObject;
  /** Empty if the model has no such file. */
  generationConfig: JsonObject;
  tokenizer: JsonObject;
  /** With `special_tokens_map.json` filled in, and `chat_template` from whichever file holds it. */
  tokenizerConfig: JsonObject;
  /** The SHA-256 of each file read so far, by path. */
  digests(): Promise<Record<string, string>>;
}
