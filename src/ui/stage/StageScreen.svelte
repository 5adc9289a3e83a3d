<script lang="ts">
  import { onDestroy } from 'svelte';
  import { SUITES } from '../../suites';
  import Notice from '../components/Notice.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { formatMoment } from '../format';
  import { access } from '../live/access.svelte';
  import OfflinePanel from '../offline/OfflinePanel.svelte';
  import { packing } from '../offline/packing.svelte';
  import { recipesOf } from '../offline/planned-recipes';
  import { library } from '../questions/library.svelte';
  import { router } from '../router.svelte';
  import { ChosenModel } from '../setup/chosen-model.svelte';
  import ModelStep from '../setup/ModelStep.svelte';
  import { plan } from '../setup/plan.svelte';
  import Step from '../setup/Step.svelte';
  import AddressForm from '../shared/AddressForm.svelte';
  import { Contestants } from './contestants.svelte';
  import Presenter from './Presenter.svelte';
  import { recallProgramme, rememberProgramme } from './programme';
  import { findRecording, suitsStage, titleOf, type Recording } from './replay';

  const PACES = { guess: 'The room guesses', automatic: 'It plays by itself' };
  const LONGEST_SECONDS = 3600;

  const recalled = recallProgramme();
  let taskId = $state(recalled.task);
  let seconds = $state(recalled.seconds);
  let pace = $state(recalled.pace);
  let contestants = $state.raw<Contestants>();
  let recording = $state.raw<Recording>();

  // The set-up's form for models is borrowed, and given back as it was.
  const borrowed = { models: plan.models, queueing: plan.queueing };
  const reachable = recalled.models.filter(({ source }) => !access.lacks(source));
  Object.assign(plan, { models: reachable.map((choice) => new ChosenModel(choice)), queueing: true });
  onDestroy(() => Object.assign(plan, borrowed));

  const suites = $derived(
    [...SUITES, ...library.suites]
      .map(({ title, tasks }) => ({ title, tasks: tasks.filter(suitsStage) }))
      .filter(({ tasks }) => tasks.length > 0),
  );
  const task = $derived(suites.flatMap(({ tasks }) => tasks).find(({ id }) => id === taskId));
  const chosen = $derived(plan.models.length > 0 ? recipesOf(plan.job) : []);
  const firstModel = $derived(plan.models.at(0)?.source.id);
  const flaw = $derived.by(() => {
    if (chosen.length !== 2) return 'Choose exactly two models.';
    if (!task) return 'Choose the questions.';
    if (!seconds || seconds < 1 || seconds > LONGEST_SECONDS) return `Give 1 to ${LONGEST_SECONDS} seconds.`;
    return undefined;
  });
  const recipes = $derived(flaw ? [] : chosen.map((recipe) => ({ ...recipe, tasks: [taskId] })));

  $effect(() => rememberProgramme({ models: chosen.map(({ model }) => model), task: taskId, seconds, pace }));

  $effect(() => {
    if (!contestants) void findRecording(taskId, firstModel).then((found) => (recording = found));
  });

  function present(): void {
    if (task && seconds) contestants = new Contestants(recipes, titleOf(task), seconds);
  }
</script>

{#if contestants}
  <Presenter {contestants} {recording} automatic={pace === 'automatic'} onleave={() => (contestants = undefined)} />
{:else}
  <div class="stack tight">
    <h1>Race two models on stage</h1>
    <p class="lead">
      Both answer the same questions against the clock, in large type. The room can guess along, and takes the result
      home by QR code.
    </p>
  </div>
  <div class="stack">
    <ModelStep pair />
    <Step number={2} title="Race">
      <div class="columns">
        <label class="field">
          Questions
          <select bind:value={taskId}>
            {#each suites as { title, tasks } (tasks[0].id)}
              <optgroup label={title}>
                {#each tasks as { id, title } (id)}<option value={id}>{title}</option>{/each}
              </optgroup>
            {/each}
          </select>
        </label>
        <label class="field">
          Seconds
          <input type="number" min="1" max={LONGEST_SECONDS} bind:value={seconds} />
        </label>
      </div>
      <div class="stack tight">
        <Segmented label="Pace" options={PACES} bind:value={pace} />
        <small>
          {pace === 'guess'
            ? 'Each answer stays hidden until you click. The number keys enter the room’s guess.'
            : 'Each question shows for three seconds, and then its answer does.'}
        </small>
      </div>
    </Step>
    <Step number={3} title="Offline"><OfflinePanel {recipes} /></Step>
    <Step number={4} title="Present">
      <div class="stack tight">
        <p>The race ends with a QR code of its link.</p>
        <AddressForm />
      </div>
      <p>
        {#if recording}
          If anything goes wrong, <kbd>R</kbd> replays the stored runs from {formatMoment(recording.runs[1].createdAt)}.
        {:else}
          There is nothing to replay yet. After one rehearsal, <kbd>R</kbd> switches to it if anything goes wrong.
        {/if}
      </p>
      {#if flaw}<Notice tone="bad">{flaw}</Notice>{/if}
      {#if router.running}<p class="muted">Another run is going on.</p>{/if}
      <div>
        <button class="button primary" disabled={Boolean(flaw || packing.step) || router.running} onclick={present}>
          Load both and present
        </button>
      </div>
    </Step>
  </div>
{/if}
