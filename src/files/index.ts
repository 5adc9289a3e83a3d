export { deleteCachedFiles, listCachedFiles, type CachedFile, type CachedGroup } from './browser-store';
export { CATALOGUE, choiceOf, DEFAULT_MODEL, type CatalogueModel } from './catalogue';
export { createDataFiles } from './data-files';
export { folderFromDrop, folderFromPicker, listCheckpoints, type Checkpoint } from './folder';
export { searchHub, type HubSearchHit } from './hub';
export { parseHubModel } from './hub-id';
export { servedMirror } from './mirror';
export { describeModel, openModel, type ModelDescription, type ModelOptions, type Precision } from './model';
export type { DownloadProgress, FileAccess, FileOptions, Folder } from './types';
