const startOf = (blob: Blob, sizeBytes: number): Promise<ArrayBuffer> => blob.slice(0, sizeBytes).arrayBuffer();

/** The format's own limit. */
const LARGEST_HEADER_BYTES = 100e6;
export const LARGEST_JSON_BYTES = 200e6;

export function isWebPage(start: AllowSharedBufferSource): boolean {
  return /^\s*<(!doctype html|html|head|body|meta|script|title|\?xml|!--)/i.test(new TextDecoder().decode(start));
}

async function isWholeSafetensors(blob: Blob): Promise<boolean> {
  const headerBytes = Number(new DataView(await startOf(blob, 8)).getBigUint64(0, true));
  if (headerBytes > LARGEST_HEADER_BYTES) return false;
  const header: Record<string, { data_offsets?: number[] }> = JSON.parse(await blob.slice(8, 8 + headerBytes).text());
  return Object.values(header).every((tensor) => 8 + headerBytes + (tensor?.data_offsets?.[1] ?? 0) <= blob.size);
}

/** A model has few top-level fields, each a number or a length, and they must end where the file does. */
async function isWholeOnnx(blob: Blob): Promise<boolean> {
  const GRAPH_FIELD = 7;
  let position = 0;
  let hasGraph = false;
  for (let fields = 0; position < blob.size; fields++) {
    if (fields > 10_000) return false;
    const bytes = new Uint8Array(await blob.slice(position, position + 20).arrayBuffer());
    let used = 0;
    const varint = (): number => {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        const byte = bytes[used++];
        value += (byte & 127) * scale;
        if (!(byte & 128)) return value;
      }
    };
    const [tag, value] = [varint(), varint()];
    if (tag % 8 !== 0 && tag % 8 !== 2) return false;
    hasGraph ||= tag >> 3 === GRAPH_FIELD;
    position += used + (tag % 8 === 2 ? value : 0);
  }
  return hasGraph && position === blob.size;
}

async function isWholeParquet(blob: Blob): Promise<boolean> {
  return blob.size > 8 && (await blob.slice(-4).text()) === 'PAR1';
}

async function isJson(blob: Blob): Promise<boolean> {
  return blob.size <= LARGEST_JSON_BYTES && JSON.parse(await blob.text()) !== undefined;
}

const CHECKS: Record<string, (blob: Blob) => Promise<boolean>> = {
  safetensors: isWholeSafetensors,
  onnx: isWholeOnnx,
  parquet: isWholeParquet,
  json: isJson,
};

/** What is wrong with a file, as far as its format shows, in words that follow its name. */
export async function flawOf(name: string, blob: Blob): Promise<string | undefined> {
  if (blob.size === 0) return 'is empty';
  if (blob.size < 300 && (await blob.text()).startsWith('version https://git-lfs')) {
    return 'is a Git LFS pointer, not the file itself (`git lfs pull` fetches it)';
  }
  const check = CHECKS[/\.(safetensors|onnx|parquet|json)$/.exec(name)?.[1] ?? ''];
  const whole = await check?.(blob).catch(() => false);
  return whole === false ? 'is cut off or damaged' : undefined;
}
