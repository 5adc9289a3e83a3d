import type { Component } from 'svelte';
import { yieldToEvents } from '../core/yield';

export interface ScreenProps {
  /** The parts of the address after the screen's name. */
  params: string[];
}

interface Screen {
  title: string;
  load(): Promise<{ default: Component<ScreenProps> | Component }>;
}

/** Each screen is fetched when first shown, so that opening one never pays for the others. */
export const SCREENS = {
  new: { title: 'New run', load: () => import('./setup/SetupScreen.svelte') },
  live: { title: 'Live run', load: () => import('./live/LiveScreen.svelte') },
  result: { title: 'Result', load: () => import('./result/ResultScreen.svelte') },
  samples: { title: 'Samples', load: () => import('./samples/SamplesScreen.svelte') },
  runs: { title: 'Runs', load: () => import('./runs/RunsScreen.svelte') },
  compare: { title: 'Compare', load: () => import('./compare/CompareScreen.svelte') },
  compute: { title: 'Score against compute', load: () => import('./compute/ComputeScreen.svelte') },
  splits: { title: 'Splits', load: () => import('./splits/SplitsScreen.svelte') },
  play: { title: 'Play by hand', load: () => import('./episodes/PlayScreen.svelte') },
  webshop: { title: "WebShop's catalogue", load: () => import('./episodes/WebshopScreen.svelte') },
  questions: { title: 'Your own questions', load: () => import('./questions/QuestionsScreen.svelte') },
  stage: { title: 'Stage', load: () => import('./stage/StageScreen.svelte') },
  offline: { title: 'Offline', load: () => import('./offline/OfflineScreen.svelte') },
  shared: { title: 'Shared', load: () => import('./shared/SharedScreen.svelte') },
} satisfies Record<string, Screen>;

export type ScreenName = keyof typeof SCREENS;

/** A screen that takes no props ignores them. */
export async function loadScreen(name: ScreenName): Promise<{ default: Component<ScreenProps> }> {
  // Starting the app, running a screen's code and drawing it would otherwise block the page as one.
  await yieldToEvents();
  const screen = await SCREENS[name].load();
  await yieldToEvents();
  return screen as { default: Component<ScreenProps> };
}
