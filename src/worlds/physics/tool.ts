// Lanes that each run through a low tunnel. The robot reaches only a lane's mouth, so a block in a tunnel comes out
// only when another is pushed in after it.
import type { Action, Description, Fact } from '../../agent/world.js';
import type { Random } from '../../logic/random.js';
import { trackedAs, type Trackable, type Tracked } from './bare.js';
import type { Pose } from './camera.js';
import { addSliding, haul, MASS, POSITION_NOISE, USUAL_NEWTONS } from './hauling.js';
import { PhysicsWorld, type Scenario } from './physics-world.js';
import type { Point, Scene, Thing } from './scene.js';
import { freshNames, Sensors } from './sensors.js';

const DESCRIPTION: Description = {
  protocol: 1,
  name: 'tool',
  predicates: {
    facing: ['lane'],
    holding: ['block'],
    before: ['block', 'lane'],
    inside: ['block', 'lane'],
    beyond: ['block'],
  },
  actions: { go: ['lane'], pick: ['block'], put: ['block'], push: ['block'] },
};

/** Of a block, a tunnel and the robot's stroke. */
const LENGTH = 0.3;
const FORM = { shape: 'square', half: { x: LENGTH / 2, y: 0.1, z: 0.1 } } as const;
const ROOF = { shape: 'square', half: { x: LENGTH / 4, y: 0.01, z: 0.2 } } as const;
/** The room under a roof. */
const TUNNEL = { shape: 'square', half: { ...ROOF.half, x: LENGTH / 2, y: 0.145 } } as const;
const PLAY = 0.01;
const LANE_SPACING = 0.6;
const STEPS_PER_LANE = 6;

export class Tunnels implements Trackable {
  readonly goal: readonly Fact[];
  readonly mostSteps: number;
  /** The blocks that have moved another, in the order in which they did. */
  readonly tools: string[] = [];
  readonly places: Scenario['places'];
  readonly targets: NonNullable<Scenario['targets']>;
  readonly lifts = true;
  private readonly lanes: readonly string[];
  private readonly blocks: Thing[] = [];
  private readonly sensors: Sensors;
  private lane: number;
  held?: Thing;

  /** Up to half of the lanes have a block to get out. The others have one to spare, of which some must go elsewhere. */
  constructor(
    private readonly scene: Scene,
    random: Random,
    size: number,
  ) {
    this.lanes = freshNames(random, size, 'lane');
    const names = freshNames(random, size);
    const order = random.shuffled([...this.lanes.keys()]);
    const stuck = Math.floor((size - 1) / 2);
    order.forEach((lane, i) => {
      scene.add({ form: ROOF, colour: 'grey', scenery: true, at: { ...this.pointAt(lane, 1), y: 3 * FORM.half.y } });
      const at = this.pointAt(lane, i < stuck ? 1 : 0);
      this.blocks[lane] = addSliding(scene, random, { name: names[i], form: FORM, at, mass: MASS.light });
    });
    const destination = random.pick(order.toSpliced(stuck, 1));
    const delivery: Fact = ['before', names[stuck], this.lanes[destination]];
    this.goal = [...names.slice(0, stuck).map((name): Fact => ['beyond', name]), delivery];
    this.places = this.lanes.map((name, lane) => ({ name, at: { ...this.pointAt(lane, 3.5), y: 0 } }));
    this.targets = order.slice(0, stuck + 1).map((lane, i) => ({
      thing: this.blocks[lane],
      at: i < stuck ? this.pointAt(lane, 2) : this.pointAt(destination, 0),
    }));
    this.lane = random.int(size);
    this.mostSteps = STEPS_PER_LANE * size;
    this.sensors = new Sensors(random, POSITION_NOISE);
  }

  act([action, name]: Action): number {
    const atMouth = this.blocks.find((block) => this.isAt(block, 0));
    const inReach = !this.held && atMouth?.name === name ? atMouth : undefined;
    if (action === 'go' && this.lanes.includes(name as string)) this.lane = this.lanes.indexOf(name as string);
    if (action === 'pick' && inReach) this.held = inReach;
    if (action === 'push' && inReach) this.push(inReach);
    if (action === 'put' && this.held?.name === name && !atMouth) {
      this.scene.place(this.held, this.pointAt(this.lane, 0));
      this.held = undefined;
    }
    if (this.held) this.scene.place(this.held, { ...this.pointAt(this.lane, 0), y: 2 * LENGTH }, true);
    return 0;
  }

  /** A goal must be facts, so the tracker itself says which stretch of which lane each noisy position lies in. */
  sense(): Fact[] {
    return this.factsFrom((point) => this.sensors.floorPosition(point));
  }

  tracked(): Tracked[] {
    const tunnels = this.lanes.map((name, lane) => ({
      kind: 'lane',
      name,
      form: TUNNEL,
      at: { ...this.pointAt(lane, 1), y: TUNNEL.half.y },
    }));
    return [{ kind: 'robot', at: this.robot().eye }, ...tunnels, ...this.blocks.map(trackedAs)];
  }

  solved(): boolean {
    const facts = new Set(this.factsFrom(({ x, z }) => [x, z]).map(String));
    return this.goal.every((fact) => facts.has(String(fact)));
  }

  get destinations(): Tracked[] {
    return this.targets.map(({ thing, at }) => ({ name: thing.name, at }));
  }

  robot(): Pose {
    return { name: 'robot', eye: this.pointAt(this.lane, -1.5), heading: Math.PI / 2 };
  }

  private push(block: Thing): void {
    const ahead = this.blocks.find((each) => this.isAt(each, 1));
    const load = this.blocks.filter((each) => this.placeOf(this.truth(each)).lane === this.lane).length * MASS.light;
    haul(this.scene, block, this.pointAt(this.lane, 1), { newtons: USUAL_NEWTONS, load: () => load });
    if (ahead && !this.isAt(ahead, 1)) this.tools.push(block.name);
  }

  private factsFrom(read: (point: Point) => readonly number[]): Fact[] {
    const placed = this.blocks.map((block): Fact => {
      if (block === this.held) return ['holding', block.name];
      const { lane, stretch } = this.placeOf(read(block.body.translation()));
      return stretch > 1 ? ['beyond', block.name] : [stretch > 0 ? 'inside' : 'before', block.name, this.lanes[lane]];
    });
    return [['facing', this.lanes[this.lane]], ...placed];
  }

  private isAt(block: Thing, stretch: number): boolean {
    const place = this.placeOf(this.truth(block));
    return block !== this.held && place.lane === this.lane && place.stretch === stretch;
  }

  private truth({ body }: Thing): number[] {
    return [body.translation().x, body.translation().z];
  }

  private placeOf([x, z]: readonly number[]): { lane: number; stretch: number } {
    return {
      lane: Math.round(z / LANE_SPACING + (this.lanes.length - 1) / 2),
      stretch: Math.round(x / (LENGTH + PLAY)),
    };
  }

  /** Stretch 0 is the mouth, and 1 the tunnel. */
  private pointAt(lane: number, stretch: number): Point {
    return { x: stretch * (LENGTH + PLAY), y: FORM.half.y, z: (lane - (this.lanes.length - 1) / 2) * LANE_SPACING };
  }
}

export function tool(size: number): PhysicsWorld<Tunnels> {
  return new PhysicsWorld(DESCRIPTION, (scene, random) => new Tunnels(scene, random, size));
}
