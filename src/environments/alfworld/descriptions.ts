import type { World } from './world';

/** The game always writes "a", and puts a comma before "and" even between two things. */
export function listThings(world: World, ids: readonly string[], article = 'a '): string {
  const names = ids.map((id) => article + world.name(id));
  if (names.length < 2) return names[0] ?? 'nothing';
  return `${names.slice(0, -1).join(', ')}, and ${names.at(-1)}`;
}

export function describeRoom(world: World, receptacles: readonly string[]): string {
  return `You are in the middle of a room. Looking quickly around you, you see ${listThings(world, receptacles)}.`;
}

export function describeReceptacle(world: World, receptacle: string): string {
  const name = world.name(receptacle);
  const contents = listThings(world, world.subjects('inreceptacle', receptacle));
  if (!world.has('openable', receptacle)) return `On the ${name}, you see ${contents}.`;
  if (!world.has('opened', receptacle)) return `The ${name} is closed.`;
  return `The ${name} is open. In it, you see ${contents}.`;
}

export function describeObject(world: World, object: string): string {
  const name = world.name(object);
  if (world.has('isreceptacleobject', object)) {
    const contents = listThings(world, world.subjects('inreceptacleobject', object));
    return `This is a normal ${name}. In it, you see ${contents}.`;
  }
  const sliced = world.has('issliced', object);
  const states = ['hot', 'cool', 'clean'].filter((state) => world.has(`is${state}`, object)).join(' and ');
  if (states === 'cool' && !sliced) return `This is a cold ${name}.`;
  if (states) return `This is a ${states} ${sliced ? 'sliced ' : ''}${name}.`;
  if (world.has('toggleable', object)) return `This ${name} is ${world.has('istoggled', object) ? 'on' : 'off'}.`;
  return sliced ? `This is a sliced ${name}.` : `There's nothing special about ${name}.`;
}
