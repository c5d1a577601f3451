/** Every way to take one of each list of options, in order. */
export function tuplesOf<T>(options: readonly (readonly T[])[]): T[][] {
  return options.reduce<T[][]>(
    (tuples, values) => tuples.flatMap((tuple) => values.map((value) => [...tuple, value])),
    [[]],
  );
}
