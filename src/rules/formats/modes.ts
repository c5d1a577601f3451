import type { Mode } from '../task.js';

export function indicatorOfMode({ name, args }: Mode): string {
  return `${name}/${args.length}`;
}
