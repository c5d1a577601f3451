// A world for the studio's tests: lamps that nothing affects while they are spare or covered. Its names are markup.
import { createInterface } from 'node:readline';

const SPARE = '<b>d</b>';
const LAMPS = ['a', 'b', 'c', SPARE];
const SCRIPT = '<script>window.hacked=1</script>';
let lit, warm, covered, steps;

const facts = () => [
  ...LAMPS.map((lamp) => [lamp === SPARE ? 'spare' : SCRIPT, lamp]),
  ...[...lit].map((lamp) => ['lit', lamp]),
  ...[...warm].map((lamp) => ['warm', lamp]),
  ...[...covered].map(([lamp, hood]) => ['covers', hood, lamp]),
];

const answers = {
  describe: () => ({
    protocol: 1,
    name: '</title><img src=x onerror="window.hacked=1">',
    predicates: { [SCRIPT]: ['lamp'], spare: ['lamp'], lit: ['lamp'], warm: ['lamp'], covers: ['hood', 'lamp'] },
    actions: { light: ['lamp'], douse: ['lamp'], heat: ['lamp'], cool: ['lamp'], uncover: ['lamp'] },
  }),
  reset({ seed }) {
    const first = (seed >> 1) % 3;
    [lit, warm, steps] = [new Set([LAMPS[(seed >> 3) % 4]]), new Set([LAMPS[(seed >> 5) % 4]]), 0];
    covered = new Map([0, 1].map((i) => [LAMPS[(first + i) % 3], `hood${i}`]));
    return { facts: facts() };
  },
  step({ action: [action, lamp] }) {
    if (++steps === Number(process.argv[2])) throw new Error('the fuse has blown');
    const works = lamp !== SPARE && !covered.has(lamp);
    if (action === 'light' && works) lit.add(lamp);
    if (action === 'douse' && works) lit.delete(lamp);
    if (action === 'heat' && works) warm.add(lamp);
    if (action === 'cool' && works) warm.delete(lamp);
    if (action === 'uncover') covered.delete(lamp);
    return { facts: facts(), truncated: steps === 12 };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(answers[request.op](request)));
}
