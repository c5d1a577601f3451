import type { Random } from '../../logic/random.js';
import type { Colour, Point, Thing } from './scene.js';

const PAINT: Record<Colour, readonly number[]> = {
  red: [0.85, 0.15, 0.15],
  green: [0.15, 0.8, 0.2],
  blue: [0.15, 0.2, 0.85],
  yellow: [0.85, 0.8, 0.15],
  grey: [0.3, 0.3, 0.3],
};
const COLOUR_NOISE = 0.06;

/** Names the camera's readings, for the background knowledge of any world that uses it. */
export const COLOUR_KNOWLEDGE = `% Colour names for readings of red, green and blue.
colour([R, G, B], red) :- R > 0.5, G < 0.5, B < 0.5.
colour([R, G, B], green) :- R < 0.5, G > 0.5, B < 0.5.
colour([R, G, B], blue) :- R < 0.5, G < 0.5, B > 0.5.
colour([R, G, B], yellow) :- R > 0.5, G > 0.5, B < 0.5.`;

/** Turns the scene's truth into noisy readings of four decimals. */
export class Sensors {
  constructor(
    private readonly random: Random,
    /** The deviation of a distance, in metres. */
    private readonly distanceNoise: number,
  ) {}

  colour(thing: Thing): number[] {
    return PAINT[thing.colour].map((channel) => rounded(channel + this.random.noise(COLOUR_NOISE)));
  }

  distance(metres: number): number {
    return rounded(metres + this.random.noise(this.distanceNoise));
  }

  position({ x, y, z }: Point): number[] {
    return [x, y, z].map((metres) => this.distance(metres));
  }

  floorPosition({ x, z }: Point): number[] {
    return [this.distance(x), this.distance(z)];
  }
}

export function rounded(reading: number): number {
  return Math.round(reading * 1e4) / 1e4;
}

/** Names that mean nothing, and that no other episode is likely to have. */
export function freshNames(random: Random, count: number, initial = 'o'): string[] {
  const episode = random.int(36 ** 5).toString(36);
  return random.shuffled(Array.from({ length: count }, (_, i) => `${initial}${i + 1}_${episode}`));
}
