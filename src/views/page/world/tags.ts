// Where names go on a scene. Each gets a place, as near to its thing as the others leave room for.
import { indices } from '../../../logic/collections.js';
import type { Size } from '../hooks.js';

/** In pixels, as in the style sheet. */
const [CHARACTER, PADDING, HEIGHT] = [6, 9, 16];
const [RINGS, TURNS] = [8, 8];

/** A thing as it appears, in pixels. */
export interface Spot {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

export interface Tag {
  readonly spot: Spot;
  readonly label: string;
  readonly x: number;
  readonly y: number;
  /** Whether it stands so far off that it needs a line to its thing. */
  readonly isFar: boolean;
}

export function tagsFor(spots: readonly Spot[], labels: ReadonlyMap<string, string>, room: Size): Tag[] {
  const widthOf = (label: string): number => PADDING + CHARACTER * label.length;
  const tags: Tag[] = [];
  for (const spot of spots) {
    const label = labels.get(spot.name)!;
    const width = widthOf(label);
    const around = indices(RINGS * TURNS).map((i): Tag => {
      const [gap, angle] = [spot.radius + 2 + HEIGHT * Math.floor(i / TURNS), (2 * Math.PI * i) / TURNS];
      const [x, y] = [spot.x + (gap + width / 2) * Math.cos(angle), spot.y + (gap + HEIGHT / 2) * Math.sin(angle)];
      return { spot, label, x, y, isFar: true };
    });
    // A small thing would be hidden by its own name.
    const places = 2 * spot.radius > width ? [{ spot, label, x: spot.x, y: spot.y, isFar: false }, ...around] : around;
    const isClear = ({ x, y }: Tag): boolean =>
      Math.min(x, room.width - x) > width / 2 &&
      Math.min(y, room.height - y) > HEIGHT / 2 &&
      tags.every((tag) => Math.abs(tag.x - x) > (width + widthOf(tag.label)) / 2 || Math.abs(tag.y - y) > HEIGHT);
    const coversNone = ({ x, y }: Tag): boolean =>
      spots.every(
        (other) => other === spot || Math.abs(other.x - x) > width / 2 + 3 || Math.abs(other.y - y) > HEIGHT / 2 + 3,
      );
    tags.push(places.find((place) => isClear(place) && coversNone(place)) ?? places.find(isClear) ?? places[0]);
  }
  return tags;
}
