// The cost of a step over a long run.
import { reportFigure } from '../figures/report.js';
import { libraryOf } from '../library.js';
import { printTable } from '../measure.js';
import { inTurn, processorSeconds } from './runs.js';
import { worldOf, type Design } from './worlds/design.js';

const [SHORT, LONG, PARTS] = [400, 100_000, 5];

export async function speed(designs: readonly Design[]): Promise<void> {
  const { discover } = await libraryOf();
  const rowFor = async (design: Design): Promise<Record<string, string>> => {
    const clock = [processorSeconds()];
    const onProgress = ({ steps }: { steps: number }): void => {
      if (steps === SHORT || steps % (LONG / PARTS) === 0) clock[steps] ??= processorSeconds();
    };
    await discover(worldOf(design), { steps: LONG, onProgress });
    clock[LONG] = processorSeconds();
    const parts = Array.from({ length: PARTS }, (_, i) => [(i * LONG) / PARTS, ((i + 1) * LONG) / PARTS]);
    const costs = parts.map(([from, to]) => [
      `µs a step to ${to}`,
      (((clock[to] - clock[from]) / (to - from)) * 1e6).toFixed(0),
    ]);
    if (design.name === 'blocks') reportFigure('insight/speed', { result: `${costs[0][1]}, ${costs.at(-1)![1]} µs` });
    return {
      world: design.name,
      [`seconds for ${SHORT}`]: (clock[SHORT] - clock[0]).toFixed(1),
      ...(Object.fromEntries(costs) as object),
    };
  };
  printTable(await inTurn(designs, rowFor));
}
