// The results of examples/paper.jsonc, set out as in the ADC paper and beside its figures.
import { estimate } from '../../numeric/interval.js';
import { accumulated, drawCurves, STEPS } from './curves.js';
import type { Group, Measure } from './results.js';
import { endedAs, estimateText, LEGEND, markdownTable, runsText } from './tables.js';

const [PLAIN, CURIOUS, BIASED, BOTH] = ['extrinsic', 'intrinsic', 'biased', 'intrinsic + biased'];

interface PaperTable {
  readonly title: string;
  readonly world: string;
  /** The figure that shows the same runs. */
  readonly figure?: number;
  /** For each variant, the paper's mean (deviation) of time in minutes, then of each measure. */
  readonly rows: Readonly<Record<string, readonly string[]>>;
  readonly measures: readonly Measure[];
  /** Pairs of variants, of which the paper has the first learn in less time. */
  readonly quicker: readonly (readonly [string, string])[];
}

const COUNTS: readonly Measure[] = ['learning_episodes', 'states', 'concepts'];
const KINDS: readonly Measure[] = ['general_concepts', 'singleton_concepts', 'hierarchical_concepts'];

const TABLES: readonly PaperTable[] = [
  {
    title: 'Table 4. Kinds of intrinsic reward',
    world: 'stability, learned states',
    measures: COUNTS,
    rows: {
      entropy: ['24 (12)', '32 (2)', '10 (1)', '51 (7)'],
      symmetric: ['18 (8)', '33 (3)', '11 (5)', '45 (10)'],
      [CURIOUS]: ['18 (5)', '28 (1)', '11 (1)', '53 (6)'],
    },
    quicker: [
      [CURIOUS, 'entropy'],
      [CURIOUS, 'symmetric'],
    ],
  },
  {
    title: 'Table 5',
    world: 'mobility, given states',
    figure: 4,
    measures: ['learning_episodes'],
    rows: {
      [PLAIN]: ['214 (47)', '17 (6)'],
      [CURIOUS]: ['81 (18)', '10 (2)'],
      [BIASED]: ['89 (35)', '14 (4)'],
      [BOTH]: ['98 (25)', '11 (3)'],
    },
    quicker: [
      [CURIOUS, PLAIN],
      [BIASED, PLAIN],
      [CURIOUS, BOTH],
      [BIASED, BOTH],
    ],
  },
  {
    title: 'Table 6',
    world: 'stability, given states',
    figure: 5,
    measures: ['learning_episodes'],
    rows: {
      [PLAIN]: ['180 (66)', '20 (3)'],
      [CURIOUS]: ['147 (34)', '20 (1)'],
      [BIASED]: ['174 (45)', '22 (2)'],
      [BOTH]: ['235 (11)', '20 (1)'],
    },
    quicker: [
      [CURIOUS, PLAIN],
      [BIASED, PLAIN],
      [CURIOUS, BOTH],
      [BIASED, BOTH],
    ],
  },
  {
    title: 'Table 7',
    world: 'mobility, learned states',
    figure: 6,
    measures: [...COUNTS, ...KINDS],
    rows: {
      [PLAIN]: ['405 (196)', '21 (3)', '12 (3)', '168 (13)', '27 (6)', '142 (16)', '145 (5)'],
      [CURIOUS]: ['383 (101)', '20 (6)', '16 (5)', '153 (1)', '33 (10)', '122 (11)', '136 (2)'],
      [BIASED]: ['1110 (730)', '18 (8)', '20 (4)', '140 (52)', '34 (15)', '107 (22)', '113 (39)'],
      [BOTH]: ['1114 (243)', '18 (4)', '24 (3)', '129 (16)', '27 (6)', '110 (25)', '110 (24)'],
    },
    quicker: [
      [CURIOUS, PLAIN],
      [PLAIN, BIASED],
      [CURIOUS, BOTH],
      [BIASED, BOTH],
    ],
  },
  {
    title: 'Table 8',
    world: 'stability, learned states',
    figure: 7,
    measures: [...COUNTS, ...KINDS],
    rows: { [CURIOUS]: ['248 (91)', '13 (3)', '11 (2)', '82 (8)', '34 (13)', '41 (5)', '51 (6)'] },
    quicker: [],
  },
];

const CURVES = [
  accumulated('accumulated reward', 'episode', ({ reward }) => reward),
  accumulated('accumulated reward', 'step', ({ reward }) => reward),
  STEPS,
];
const DEFAULTS = {
  worlds: ['mobility', 'stability'],
  measures: ['learning_steps', 'steps', 'concepts', 'play_solved_percent', 'play_steps'],
} as const;

type Find = (world: string, variant: string) => Group;

export function paperFiles(groups: readonly Group[]): Record<string, string> {
  const find: Find = (world, variant) => groups.find((group) => group.world === world && group.variant === variant)!;
  const sections = [...TABLES.map((table) => tableText(table, find)), defaultsText(groups), LEGEND];
  const figures = TABLES.flatMap((table) =>
    table.figure ? [[`figure-${table.figure}.svg`, figureOf(table, find)]] : [],
  );
  return { 'results.md': `${sections.join('\n\n')}\n`, ...(Object.fromEntries(figures) as Record<string, string>) };
}

function tableText({ title, world, rows, measures, quicker }: PaperTable, find: Find): string {
  const header = [
    'variant',
    'source',
    'runs',
    'never solved',
    'time',
    ...measures.map((name) => name.replace(/learning_|_concepts/, '')),
    'play solved percent',
  ];
  const body = Object.entries(rows).flatMap(([variant, [minutes, ...figures]]) => {
    const group = find(world, variant);
    // Such a run is ended by a limit, so its time is only a lower bound.
    const unsolved = group.finished.filter(({ measures: { solved } }) => solved === 0).length;
    const [steps, ...ours] = (['learning_steps', ...measures, 'play_solved_percent'] as const).map((name) =>
      estimateText(group.estimates[name]),
    );
    return [
      [variant, 'wundt', runsText(group), String(unsolved), `${steps} steps`, ...ours],
      ['', 'paper', '10', '', `${minutes} minutes`, ...figures, ''],
    ];
  });
  const claims = quicker.map(([first, second]) => claimRow(find(world, first), find(world, second)));
  const tables = [
    [header, ...body],
    [['quicker in the paper', 'than', 'steps saved here', 'verdict'], ...claims],
  ];
  return [`## ${title}: ${world}`, ...tables.filter(({ length }) => length > 1).map(markdownTable)].join('\n\n');
}

/** Runs with one seed meet the same starts, so they are compared in pairs. */
function claimRow(first: Group, second: Group): string[] {
  const savings = first.finished.flatMap(({ seed, measures }) => {
    const other = second.finished.find((run) => run.seed === seed);
    return other ? [other.measures.learning_steps! - measures.learning_steps!] : [];
  });
  const saved = estimate(savings);
  const isClear = saved?.margin !== undefined && Math.abs(saved.mean) > saved.margin;
  const unclear = saved && savings.every((steps) => steps === 0) ? 'the runs are the same' : 'no clear difference';
  const verdict = !isClear ? unclear : saved.mean > 0 ? 'holds' : 'the reverse';
  return [first.variant, second.variant, estimateText(saved), verdict];
}

function defaultsText(groups: readonly Group[]): string {
  const { worlds, measures } = DEFAULTS;
  const rows = worlds
    .flatMap((world) => groups.filter((group) => group.world === world))
    .map((group) => [
      group.world,
      group.variant,
      runsText(group),
      String(endedAs('converged', group)),
      ...measures.map((name) => estimateText(group.estimates[name])),
    ]);
  const header = ['world', 'method', 'runs', 'converged', ...measures.map((name) => name.replaceAll('_', ' '))];
  return `## Both methods, with their defaults\n\n${markdownTable([header, ...rows])}`;
}

function figureOf({ figure, world, rows }: PaperTable, find: Find): string {
  const groups = Object.keys(rows).map((variant) => find(world, variant));
  return drawCurves([{ title: `Figure ${figure}: ${world}`, groups }], CURVES);
}
