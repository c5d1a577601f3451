// Units, as a header gives them in `speed (m/s)` or `force [kg m s^-2]`.
import { increment } from '../logic/collections.js';

/** The power of each symbol. A pure number has none. */
export type Unit = ReadonlyMap<string, number>;

const HEADED = /^(.*\S)\s*(?:\[([^[\]]+)\]|\(((?:[^()]|\([^()]*\))+)\))$/u;
const LONGEST_HEADER = 100;
const TOKEN = /[()/]|\bper\b|[\p{L}°%\p{Sc}]+|(?:\^|\*\*)?[-−]?\d+(?:\.\d+)?|[^\s*.⋅·]/gu;

/** A unit's size, in those of the SI or in others that are listed. */
const DEFINITIONS: Readonly<Record<string, readonly [size: number, unit: string]>> = {
  N: [1000, 'g m/s2'],
  J: [1, 'N m'],
  W: [1, 'J/s'],
  Pa: [1, 'N/m2'],
  Hz: [1, '1/s'],
  C: [1, 'A s'],
  V: [1, 'W/A'],
  Ω: [1, 'V/A'],
  F: [1, 'C/V'],
  S: [1, 'A/V'],
  Wb: [1, 'V s'],
  T: [1, 'Wb/m2'],
  H: [1, 'Wb/A'],
  L: [1e-3, 'm3'],
  l: [1, 'L'],
  M: [1, 'mol/L'],
  ohm: [1, 'Ω'],
  eV: [1.602176634e-19, 'J'],
  cal: [4.184, 'J'],
  Wh: [3600, 'J'],
  bar: [1e5, 'Pa'],
  atm: [101_325, 'Pa'],
  sec: [1, 's'],
  min: [60, 's'],
  h: [3600, 's'],
  day: [86_400, 's'],
  seconds: [1, 's'],
  minutes: [1, 'min'],
  hours: [1, 'h'],
  days: [1, 'day'],
  in: [0.0254, 'm'],
  ft: [0.3048, 'm'],
  lb: [453.59237, 'g'],
  '°C': [1, 'K'],
  rad: [1, '1'],
  deg: [Math.PI / 180, '1'],
  degrees: [1, 'deg'],
  '°': [1, 'deg'],
  '%': [0.01, '1'],
};
const BASES = ['m', 'g', 's', 'A', 'K', 'mol'];
const PREFIXES: Readonly<Record<string, number>> = {
  p: 1e-12,
  n: 1e-9,
  μ: 1e-6,
  u: 1e-6,
  m: 1e-3,
  c: 1e-2,
  d: 1e-1,
  h: 1e2,
  k: 1e3,
  M: 1e6,
  G: 1e9,
};

/** A header's name and unit, if it ends in brackets that read as one. */
export function splitHeader(header: string): { symbol: string; unit: string } | undefined {
  const [, symbol, square, round] = (header.length <= LONGEST_HEADER && HEADED.exec(header)) || [];
  const unit = (square ?? round)?.trim();
  if (symbol === undefined || !readUnit(unit)) return undefined;
  // In `log(x)` the brackets hold an argument.
  return round !== undefined && !header.startsWith(`${symbol} `) && !isKnown(unit) ? undefined : { symbol, unit };
}

/** All that follows a slash is below the line, as in `J/kg K`. Any word is a symbol. */
export function readUnit(text: string): Unit | undefined {
  const plain = text.normalize('NFKC');
  if (/^[-–1]$|^(none|dimensionless|unitless)$/.test(plain)) return new Map();
  const tokens = plain.match(TOKEN) ?? [];
  let at = 0;
  const product = (): Unit | undefined => {
    let [unit, sign]: [Unit, number] = [new Map(), 1];
    for (const start = at; at < tokens.length && tokens[at] !== ')';) {
      const token = tokens[at++];
      if (token === '/' || token === 'per') sign = -1;
      else if (token !== '1' || at > start + 1) {
        const base = token === '(' ? product() : /^[\p{L}°%\p{Sc}]/u.test(token) ? new Map([[token, 1]]) : undefined;
        if (!base || (token === '(' && tokens[at++] !== ')')) return undefined;
        const power = /\d/.test(tokens[at] ?? '') ? Number(tokens[at++].replace(/^[\^*]+/, '').replace('−', '-')) : 1;
        unit = times(unit, base, sign * power);
      }
    }
    return unit;
  };
  const unit = product();
  return at === tokens.length && at > 0 ? unit : undefined;
}

/** The first, times a power of the second. */
export function times(first: Unit, second: Unit, power: number): Unit {
  const result = new Map(first);
  for (const [symbol, own] of second)
    if (Math.abs(increment(result, symbol, own * power)) < 1e-9) result.delete(symbol);
  return result;
}

/** In base units. A symbol that is not known, such as a currency, is a base of its own. */
export function inBases(unit: Unit): { size: number; dimension: Unit } {
  let [size, dimension]: [number, Unit] = [1, new Map()];
  for (const [symbol, power] of unit) {
    const [multiple, other] = definitionOf(symbol) ?? [1];
    const own = other === undefined ? { size: 1, dimension: new Map([[symbol, 1]]) } : inBases(readUnit(other)!);
    size *= (multiple * own.size) ** power;
    dimension = times(dimension, own.dimension, power);
  }
  return { size, dimension };
}

export function unitText(unit: Unit): string {
  const side = (sign: number): string[] =>
    [...unit].flatMap(([symbol, power]) =>
      power * sign > 0 ? [power === sign ? symbol : `${symbol}^${Number((power * sign).toPrecision(4))}`] : [],
    );
  const [above, below] = [side(1).join(' ') || '1', side(-1)];
  return below.length === 0 ? above : `${above}/${below.length > 1 ? `(${below.join(' ')})` : below[0]}`;
}

const isListed = (symbol: string): boolean => BASES.includes(symbol) || Object.hasOwn(DEFINITIONS, symbol);
const isKnown = (text: string): boolean =>
  [...readUnit(text)!.keys()].every((symbol) => isListed(symbol) || definitionOf(symbol));

function definitionOf(symbol: string): readonly [number, string] | undefined {
  if (Object.hasOwn(DEFINITIONS, symbol)) return DEFINITIONS[symbol];
  const [prefix, rest] = [symbol[0], symbol.slice(1)];
  return Object.hasOwn(PREFIXES, prefix) && isListed(rest) ? [PREFIXES[prefix], rest] : undefined;
}
