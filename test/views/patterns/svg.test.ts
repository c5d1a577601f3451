import { expect, test } from 'vitest';
import { drawPattern } from '../../../src/views/patterns/svg.js';

test('labels stay text, and only directed edges get an arrowhead', async () => {
  const vertices = ['<script>alert(1)</script>', 'a &lt; "b" \\N'];
  const edges = [true, false].map((directed) => ({ from: 0, to: 1, label: 'x', directed }));
  const svg = await drawPattern({ vertices, edges });
  expect(svg).toContain('>&lt;script&gt;alert(1)&lt;/script&gt;</text>');
  expect(svg).toContain('>a &amp;lt; &quot;b&quot; \\N</text>');
  expect(svg.match(/<polygon fill="#6b7280"/g)).toHaveLength(1);
});
