import { randomUUID } from 'node:crypto';
import { copyFile, cp, mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { firstSource } from '../benchmarks/rows';
import type { DataFiles } from '../core/benchmark';
import { UserError } from '../core/errors';
import type { ModelChoice } from '../core/recipe';
import type { Task } from '../core/task';
import type { HubSource } from '../files/hub-id';
import { mirrorPathOf } from '../files/mirror';
import { mirrorPlacesOf } from '../files/repository';
import { appFolder } from './app';
import { kindAt } from './disk';
import type { Sources } from './sources';
import { STICK } from './stick-layout';

/** A folder that holds the app, its launcher and a mirror. It has no links, which a stick's file system cannot hold. */
export class Stick {
  constructor(
    private readonly folder: string,
    private readonly sources: Sources,
  ) {}

  /** Only an empty folder or an earlier stick is written to, since the app in it is replaced. */
  async checkFolder(): Promise<void> {
    if ((await kindAt(this.folder)) === 'file') throw new UserError(`${this.folder} is a file. Give a folder.`);
    const names = (await readdir(this.folder).catch(() => [])).filter((name) => !name.startsWith('.'));
    const launcher = await readFile(join(this.folder, STICK.launcher), 'utf8').catch(() => '');
    if (names.length > 0 && !launcher.startsWith(STICK.banner)) {
      throw new UserError(
        `${this.folder} holds other files. Give a new folder, such as ${join(this.folder, 'pocket-eval')}.`,
      );
    }
  }

  async addApp(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await copyFile(join(appFolder(), '../cli', STICK.launcher), join(this.folder, STICK.launcher));
    await rm(join(this.folder, STICK.app), { recursive: true, force: true });
    await cp(appFolder(), join(this.folder, STICK.app), { recursive: true });
  }

  /** A Hub model goes into the mirror, and a folder beside it, to be chosen in the page. Returns those folders. */
  async addModel(choice: ModelChoice): Promise<string[]> {
    const named = [choice.source, choice.tokenizer, choice.base];
    const folders: string[] = [];
    for (const { name, fromHub, revision, files } of await this.sources.gatherModel(choice, 'packed')) {
      // What the choice does not name is the base model from an adapter's config.
      const source = named.find((each) => each?.id === name && (each.kind === 'hub') === fromHub) ?? {
        kind: 'hub',
        id: name,
      };
      const place = source.kind === 'hub' ? mirrorPlaceOf(source, revision) : join(STICK.models, name);
      if (source.kind === 'folder') folders.push(place);
      for (const [path, from] of Object.entries(files)) await this.copy(from, join(place, path));
    }
    return folders;
  }

  /** Reads the benchmark as a run would, and keeps each file that it asks for. */
  async addTask({ benchmark, laterFiles = [] }: Task): Promise<void> {
    const files: DataFiles = {
      read: async (file) => {
        const from = await this.sources.pathOfData(file);
        await this.copy(from, join(STICK.mirror, mirrorPathOf(file.url)));
        return readFile(from);
      },
      supplied: () => undefined,
    };
    await firstSource(benchmark.title, benchmark.sources, files);
    await Promise.all(laterFiles.map(files.read));
  }

  /** A stick that is pulled out early is left without the file, not with half of it. */
  private async copy(from: string, place: string): Promise<void> {
    const to = join(this.folder, place);
    const draft = `${to}.${randomUUID()}.part`;
    await mkdir(dirname(to), { recursive: true });
    await copyFile(from, draft);
    await rename(draft, to);
  }
}

/** Files that another mirror holds as `main` must not pass for a pinned commit. */
function mirrorPlaceOf(source: HubSource, revision: string | undefined): string {
  const places = mirrorPlacesOf(source);
  return join(STICK.mirror, (places.find((place) => place.revision === revision) ?? places[0]).path);
}
