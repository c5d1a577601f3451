// Towers under a wide gripper, which reaches a block only if no other stands higher, in any tower. Nothing falls or
// slides, so the blocks are fixed bodies, and the scene serves only the picture.
import type { Action, Description, Fact } from '../../agent/world.js';
import { ascending } from '../../logic/collections.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import { PhysicsWorld } from './physics-world.js';
import type { Point, Scene, Thing } from './scene.js';
import { freshNames } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'graspable',
  predicates: { on: ['block', 'block'], on_floor: ['block'], holding: ['block'] },
  actions: { grasp: ['block'], put_on: ['block'], put_down: [] },
};

const SIDE = 0.1;
const FORM = { shape: 'square', half: { x: SIDE / 2, y: SIDE / 2, z: SIDE / 2 } } as const;
const COLOURS = ['red', 'green', 'blue', 'yellow'] as const;
/** Every scene grows from the talk's own: a tower of three beside one of two. */
const FIRST_PLACES = [0, 0, 0, 1, 1];
/** How many sides the gripper raises a block. */
const LIFT = 2;
const STEPS_PER_BLOCK = 5;

export class Stacks implements Trackable {
  readonly goal: readonly Fact[];
  readonly mostSteps: number;
  readonly lifts = true;
  readonly destinations: readonly Tracked[];
  /** A place on the floor for each block, with those that stand there from the bottom up. */
  readonly towers: Thing[][];
  /** By name, which tells nothing of where they stand. */
  private readonly blocks: readonly Thing[];
  held?: Thing;

  /** Scenes differ in size, or "the highest" could not be told from "at least so high". */
  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    const names = freshNames(random, size - random.int(Math.min(size - FIRST_PLACES.length, size >> 1) + 1));
    const used = 2 + random.int(Math.ceil(names.length / 4));
    this.towers = names.map(() => []);
    names.forEach((name, i) => {
      const place = FIRST_PLACES[i] ?? random.int(used);
      const at = this.pointAt(place, this.towers[place].length);
      this.towers[place].push(scene.add({ name, form: FORM, colour: random.pick(COLOURS), at }));
    });
    const buried = this.towers.flat().filter((block) => !this.isHighest(block));
    const { name, at } = random.pick(buried);
    this.goal = [['holding', name]];
    this.destinations = [{ name, at: { ...at, y: at.y + LIFT * SIDE } }];
    this.blocks = this.towers.flat().sort((a, b) => ascending(a.name, b.name));
    this.mostSteps = STEPS_PER_BLOCK * size;
  }

  act([action, name]: Action): number {
    const tower = this.towers.find((each) => (action === 'put_down' ? each.length === 0 : each.at(-1)?.name === name));
    if (!tower) return 0;
    const place = this.towers.indexOf(tower);
    if (action === 'grasp' && !this.held && this.isHighest(tower.at(-1)!)) {
      this.held = tower.pop()!;
      this.scene.place(this.held, this.pointAt(place, tower.length + LIFT), true);
    } else if (action !== 'grasp' && this.held) {
      this.scene.place(this.held, this.pointAt(place, tower.length), true);
      tower.push(this.held);
      this.held = undefined;
    }
    return 0;
  }

  sense(): Fact[] {
    const standing = this.towers.flatMap((tower) =>
      tower.map(({ name }, height): Fact => (height === 0 ? ['on_floor', name] : ['on', name, tower[height - 1].name])),
    );
    return this.held ? [...standing, ['holding', this.held.name]] : standing;
  }

  tracked(): Tracked[] {
    return this.blocks.map(trackedAs);
  }

  solved(): boolean {
    return this.held?.name === this.goal[0][1];
  }

  private isHighest(block: Thing): boolean {
    const height = Math.max(...this.towers.map((tower) => tower.indexOf(block)));
    return this.towers.every((tower) => tower.length <= height + 1);
  }

  /** Places alternate to the left and right of the middle. */
  private pointAt(place: number, height: number): Point {
    return { x: 1.5 * SIDE * Math.ceil(place / 2) * (-1) ** place, y: SIDE * (height + 0.5), z: 0 };
  }
}

export function graspable(size: number): PhysicsWorld<Stacks> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Stacks(scene, random, size));
}
