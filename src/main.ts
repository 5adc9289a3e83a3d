import { mount } from 'svelte';
import App from './ui/App.svelte';
import { reloadForThreads, startService } from './ui/offline/service';
import { router } from './ui/router.svelte';
import './ui/styles/base.css';

const isSharedLink = (): boolean => location.hash.startsWith('#/shared/');

function show(): void {
  router.hash = location.hash;
  mount(App, { target: document.body });
}

function reloadOnLeavingLink(): void {
  if (isSharedLink()) return;
  removeEventListener('hashchange', reloadOnLeavingLink);
  if (!router.running) void reloadForThreads();
}

startService();
if (isSharedLink()) {
  // A link's reader needs no threads before asking for a run.
  addEventListener('hashchange', reloadOnLeavingLink);
  show();
} else {
  void reloadForThreads().then(show);
}
