import { mean } from '../logic/sums.js';

export function deviation(values: Float64Array): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

export function median(values: Float64Array): number {
  return values.toSorted()[values.length >> 1];
}

export function extent(values: ArrayLike<number>): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

export function squaredError(predicted: Float64Array, actual: Float64Array): number {
  let total = 0;
  for (let i = 0; i < actual.length; i++) total += (predicted[i] - actual[i]) ** 2;
  return total;
}

/** With mean 0 and, unless all are equal, deviation 1. */
export function standardised(values: Float64Array): { values: Float64Array; centre: number; scale: number } {
  const [centre, scale] = [mean(values), deviation(values) || 1];
  return { values: values.map((value) => (value - centre) / scale), centre, scale };
}

export function significant(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** A number of few digits near the middle, at least `low` and below `high`. */
export function roundBetween(low: number, high: number): number {
  if (low <= 0 && high > 0) return 0;
  for (let digits = 1; digits <= 17; digits++) {
    const round = significant(low / 2 + high / 2, digits);
    if (Math.abs(round - (low / 2 + high / 2)) <= (high - low) / 4 && round < high) return round;
  }
  return low;
}
