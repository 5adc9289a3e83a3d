<script lang="ts">
  import Notice from './components/Notice.svelte';
  import { hrefOf, router } from './router.svelte';
  import { loadScreen, SCREENS, type ScreenName } from './screens';

  let main: HTMLElement;

  const { screen, params } = $derived(router.route);
  const tabs: ScreenName[] = $derived([router.running ? 'live' : 'new', 'runs', 'compare', 'stage']);

  function followHash(): void {
    router.hash = location.hash;
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
</script>

<svelte:window onhashchange={followHash} />
<svelte:head><title>{screen ? `${SCREENS[screen].title} · ` : ''}Pocket Eval</title></svelte:head>

<header>
  <div class="page row spread">
    <a class="brand" href={hrefOf('new')}><img src="icon.svg" alt="" width="28" height="28" />Pocket Eval</a>
    <nav aria-label="Main">
      {#each tabs as tab (tab)}
        <a href={hrefOf(tab)} aria-current={tab === screen ? 'page' : undefined}>{SCREENS[tab].title}</a>
      {/each}
    </nav>
  </div>
</header>

<main class="page stack loose" tabindex="-1" bind:this={main}>
  {#if router.failedUnseen}
    <Notice tone="bad"><p>Your run could not go on. <a href={hrefOf('live')}>See why</a></p></Notice>
  {/if}
  {#key router.hash}
    {#if screen}
      {#await loadScreen(screen) then { default: Screen }}
        <Screen {params} />
      {:catch}
        <Notice tone="bad">This screen could not be fetched. Check the connection and reload the page.</Notice>
      {/await}
    {:else}
      <h1>Nothing at this address</h1>
      <p>The link may be cut short. <a href={hrefOf('new')}>Start a new run</a> instead.</p>
    {/if}
  {/key}
</main>

<style>
  .page {
    max-width: 72rem;
    margin-inline: auto;
    padding-inline: clamp(var(--space-3), 3vw, var(--space-5));
  }

  /* The edge of a ruler. */
  header {
    padding-block: var(--space-3) var(--space-5);
    background:
      linear-gradient(90deg, var(--line-strong) 1px, transparent 0) bottom / 5rem 0.625rem repeat-x,
      linear-gradient(90deg, var(--line) 1px, transparent 0) bottom / 0.5rem 0.375rem repeat-x;
    border-bottom: 1px solid var(--line-strong);
  }

  header .page {
    column-gap: 0;
  }

  .brand {
    display: flex;
    align-items: center;
    gap: 0.3em;
    color: inherit;
    font: 600 clamp(1.0625rem, 4vw, 1.375rem) var(--font-display);
    letter-spacing: -0.02em;
    text-decoration: none;
  }

  nav {
    display: flex;
  }

  nav a {
    padding: 0.4rem clamp(0.4rem, 1.6vw, var(--space-4));
    border-radius: var(--radius);
    color: var(--muted);
    font-size: clamp(var(--text-small), 3vw, 1em);
    font-weight: 550;
    text-decoration: none;

    &:hover {
      color: var(--ink);
    }

    &[aria-current] {
      background: var(--ink);
      color: var(--paper);
    }
  }

  main {
    padding-block: clamp(var(--space-5), 4vw, var(--space-6)) 4rem;
    outline: none;
  }
</style>
