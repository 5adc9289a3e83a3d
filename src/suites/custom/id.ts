export const ID_PREFIX = 'custom/';

export const isOwnTask = (id: string): boolean => id.startsWith(ID_PREFIX);
