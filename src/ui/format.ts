import type { RuntimeInfo } from '../core/model';
import { countOf } from '../results/format';
import type { RunRecord } from '../store';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatDevice({
  device,
  adapter,
  threads = 1,
}: Pick<RuntimeInfo, 'device' | 'adapter' | 'threads'>): string {
  if (device === 'wasm') return `CPU (WASM), ${countOf(threads, 'thread')}`;
  return adapter ? `WebGPU, ${adapter}` : 'WebGPU';
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  if (bytes >= 1e6) return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
  return `${Math.ceil(bytes / 1e3)} kB`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

export function formatMoment(moment: number | string): string {
  return MOMENT.format(new Date(moment));
}

/** When a run was made. An imported one was stored later. */
export function formatRunMoment({ summary, createdAt }: Pick<RunRecord, 'summary' | 'createdAt'>): string {
  return formatMoment(summary.createdAt ?? createdAt);
}

/** "high_school_physics" as "High school physics". */
export function formatSubject(subject: string): string {
  const words = subject.replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
