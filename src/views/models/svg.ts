// Pieces of SVG, in the colours of the other pictures.
import { escaped } from '../markup.js';

const INK = '#111827';
export const GREY = '#6b7280';
export const COLOURS = ['#2563eb', '#d97706', '#059669', '#dc2626', '#7c3aed', '#0891b2', '#db2777', '#65a30d'];
export const LINE_HEIGHT = 16;
/** Of a monospaced character at the size of `picture`'s text. */
export const CHARACTER_WIDTH = 7.25;

type Attributes = Readonly<Record<string, string | number>>;

export function element(name: string, attributes: Attributes, content = ''): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : escaped(value)}"`,
  );
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** XML has no control characters. */
export function text(words: string, x: number, y: number, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, escaped(words.replace(/[\p{Cc}\ufffe\uffff]/gu, ' ')));
}

export function picture(width: number, height: number, parts: readonly string[]): string {
  const size = { width: Math.ceil(width), height: Math.ceil(height) };
  const style = { 'font-family': 'ui-monospace, Menlo, Consolas, monospace', 'font-size': 12, fill: INK };
  const root = { xmlns: 'http://www.w3.org/2000/svg', ...size, viewBox: `0 0 ${size.width} ${size.height}`, ...style };
  return `${element('svg', root, [element('rect', { ...size, fill: '#fff' }), ...parts].join('\n'))}\n`;
}
