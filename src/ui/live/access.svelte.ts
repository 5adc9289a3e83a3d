import type { ModelSource } from '../../core/recipe';
import type { FileAccess, Folder } from '../../files';
import { findFolder } from '../../files/folder';
import { servedMirror } from '../../files/mirror';
import { storedPack } from '../episodes/stored-pack';
import { MIRROR_KEY, withStorage } from '../local-storage';
import { allowMirrorInWorkers } from '../offline/service';

/** What runs need that is private to this device. Only the mirror's address outlives the page. */
class Access {
  token = $state('');
  folders = $state.raw<Folder[]>([]);
  supplied = $state.raw<Record<string, File>>({});
  mirror = $state(withStorage((storage) => storage.getItem(MIRROR_KEY)) ?? '');

  readonly hub: FileAccess = $derived({ mirror: this.mirror || undefined, token: this.token.trim() || undefined });

  /** Until the server has said whether it offers a mirror, nothing may be asked of the original hosts. */
  mirrorKnown = $state(false);
  readonly ready = servedMirror(this.mirror).then((mirror) => {
    this.setMirror(mirror);
    this.mirrorKnown = true;
  });

  get inputs(): FileAccess {
    return { ...this.hub, folders: this.folders, supplied: this.supplied };
  }

  setMirror(address: string): void {
    this.mirror = address.trim();
    withStorage((storage) => storage.setItem(MIRROR_KEY, this.mirror));
    allowMirrorInWorkers(this.mirror);
  }

  addFolder(folder: Folder): void {
    this.folders = [folder, ...this.folders.filter(({ name }) => name !== folder.name)];
  }

  supply(name: string, file: File): void {
    this.supplied = { ...this.supplied, [name]: file };
  }

  /** A page may read a folder only until it is reloaded. */
  lacks(source: ModelSource): boolean {
    return source.kind === 'folder' && !findFolder(this.folders, source.id);
  }
}

export const access = new Access();

void storedPack().then((pack) => pack && access.supply('webshop', pack));
