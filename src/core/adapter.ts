export async function findAdapter(): Promise<GPUAdapter | undefined> {
  const { gpu } = globalThis.navigator ?? {};
  const options: GPURequestAdapterOptions = { powerPreference: 'high-performance' };
  // Just after Chromium starts, its first answer can be "none" beside a working GPU.
  return (await gpu?.requestAdapter(options)) ?? (await gpu?.requestAdapter(options)) ?? undefined;
}

export function isSoftware({ info }: GPUAdapter): boolean {
  return info.isFallbackAdapter || /swiftshader|llvmpipe|warp/i.test(`${info.architecture} ${info.description}`);
}

/** Whether a run that leaves the device open would take WebGPU. */
export async function hasRealGpu(): Promise<boolean> {
  const adapter = await findAdapter();
  return adapter !== undefined && !isSoftware(adapter);
}
