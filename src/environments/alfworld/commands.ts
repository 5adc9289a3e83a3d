import { describeObject, describeReceptacle, describeRoom, listThings } from './descriptions';
import type { World } from './world';

/** What the player types, and a function that carries it out and returns the observation. */
export type Command = [text: string, perform: () => string];

interface Scene {
  world: World;
  agent: string;
  location: string;
  /** Several receptacles can share a location. */
  nearby: string[];
  held: string | undefined;
}

const TREATMENTS = [
  { verb: 'clean', receptacleTypes: ['sinktype', 'sinkbasintype'], sets: 'isclean' },
  { verb: 'heat', receptacleTypes: ['microwavetype'], sets: 'ishot', undoes: 'iscool' },
  { verb: 'cool', receptacleTypes: ['fridgetype'], sets: 'iscool', undoes: 'ishot' },
];
const KNIFE_TYPES = ['knifetype', 'butterknifetype'];

/** Everything that the player can do now, but for `help`, whose text belongs to the game file. */
export function possibleCommands(world: World): Command[] {
  const [[agent, location]] = world.all('atlocation');
  const nearby = world.subjects('receptacleatlocation', location);
  const scene: Scene = { world, agent, location, nearby, held: world.objects('holds', agent).at(0) };
  const atReceptacles = nearby.flatMap((receptacle) => [
    ...openOrClose(scene, receptacle),
    ...take(scene, receptacle),
    ...move(scene, receptacle),
    ...treat(scene, receptacle),
    ...use(scene, receptacle),
  ]);
  return [...goTo(scene), ...atReceptacles, ...slice(scene), ...observe(scene)];
}

function goTo({ world, agent, location }: Scene): Command[] {
  const elsewhere = world.all('receptacleatlocation').filter(([, place]) => place !== location);
  return elsewhere.map(([receptacle, place]) => [
    `go to ${world.name(receptacle)}`,
    () => {
      world.remove('atlocation', agent, location);
      world.add('atlocation', agent, place);
      return `You arrive at ${world.name(receptacle)}. ${describeReceptacle(world, receptacle)}`;
    },
  ]);
}

function openOrClose({ world }: Scene, receptacle: string): Command[] {
  if (!world.has('openable', receptacle)) return [];
  const name = world.name(receptacle);
  const open = (): string => {
    world.add('opened', receptacle);
    return `You open the ${name}. ${describeReceptacle(world, receptacle)}`;
  };
  const close = (): string => {
    world.remove('opened', receptacle);
    return `You close the ${name}.`;
  };
  return [world.has('opened', receptacle) ? [`close ${name}`, close] : [`open ${name}`, open]];
}

function take({ world, agent, location, held }: Scene, receptacle: string): Command[] {
  if (held || !isReachable(world, receptacle)) return [];
  const objects = world.subjects('inreceptacle', receptacle).filter((object) => world.has('pickupable', object));
  return objects.map((object) => [
    `take ${world.name(object)} from ${world.name(receptacle)}`,
    () => {
      // An object that lies in two receptacles stays listed in the other, as in the real engine.
      world.remove('inreceptacle', object, receptacle);
      world.remove('objectatlocation', object, location);
      world.add('holds', agent, object);
      return `You pick up the ${world.name(object)} from the ${world.name(receptacle)}.`;
    },
  ]);
}

function move({ world, agent, location, held }: Scene, receptacle: string): Command[] {
  if (!held || !isReachable(world, receptacle)) return [];
  const fits = world
    .objects('receptacletype', receptacle)
    .some((holder) => world.objects('objecttype', held).some((type) => world.has('cancontain', holder, type)));
  const perform = (): string => {
    world.remove('holds', agent, held);
    world.add('inreceptacle', held, receptacle);
    world.add('objectatlocation', held, location);
    return `You move the ${world.name(held)} to the ${world.name(receptacle)}.`;
  };
  return fits ? [[`move ${world.name(held)} to ${world.name(receptacle)}`, perform]] : [];
}

/** A microwave or a fridge works even when it is closed. */
function treat({ world, held }: Scene, receptacle: string): Command[] {
  if (!held) return [];
  const possible = TREATMENTS.filter(
    ({ verb, receptacleTypes }) =>
      world.has(`${verb}able`, held) && receptacleTypes.some((type) => world.has('receptacletype', receptacle, type)),
  );
  return possible.map(({ verb, sets, undoes }) => [
    `${verb} ${world.name(held)} with ${world.name(receptacle)}`,
    () => {
      world.add(sets, held);
      if (undoes) world.remove(undoes, held);
      return `You ${verb} the ${world.name(held)} using the ${world.name(receptacle)}.`;
    },
  ]);
}

/** A second use does not turn the lamp off. */
function use({ world }: Scene, receptacle: string): Command[] {
  const objects = world.subjects('inreceptacle', receptacle).filter((object) => world.has('toggleable', object));
  return objects.map((object) => [
    `use ${world.name(object)}`,
    () => {
      world.add('istoggled', object);
      return `You turn on the ${world.name(object)}.`;
    },
  ]);
}

function slice({ world, location, held }: Scene): Command[] {
  if (!held || !KNIFE_TYPES.some((type) => world.has('objecttype', held, type))) return [];
  const objects = world.subjects('objectatlocation', location).filter((object) => world.has('sliceable', object));
  return objects.map((object) => [
    `slice ${world.name(object)} with ${world.name(held)}`,
    () => {
      world.add('issliced', object);
      return `You sliced the ${world.name(object)} with the ${world.name(held)}.`;
    },
  ]);
}

/** The domain lets any object in reach be examined, but the real engine offers only the held one. */
function observe({ world, nearby, held }: Scene): Command[] {
  const look = (): string =>
    nearby.length > 0
      ? `You are facing the ${listThings(world, nearby, '')}. Next to it, you see nothing.`
      : describeRoom(world, []);
  const commands: Command[] = [
    ['look', look],
    ['inventory', () => (held ? `You are carrying: a ${world.name(held)}.` : 'You are not carrying anything.')],
    ...nearby.map((id): Command => [`examine ${world.name(id)}`, () => describeReceptacle(world, id)]),
  ];
  if (held) commands.push([`examine ${world.name(held)}`, () => describeObject(world, held)]);
  return commands;
}

function isReachable(world: World, receptacle: string): boolean {
  return !world.has('openable', receptacle) || world.has('opened', receptacle);
}
