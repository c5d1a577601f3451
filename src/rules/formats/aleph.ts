import { conjunctionOf, conjunctsOf } from '../../logic/goals.js';
import { InputError, placeOf } from '../../logic/input-error.js';
import { isConditional } from '../../logic/syntax/directives.js';
import { Operators } from '../../logic/syntax/operators.js';
import { directiveOf, type ReadOptions, type Sentence } from '../../logic/syntax/reader.js';
import { argumentsIf, indicatorOf, isGround, isLiteral, literal, type Literal, type Term } from '../../logic/term.js';
import { AlephBias } from './aleph-bias.js';
import { excerpt, LabelledExamples, plainExamples } from './examples.js';
import { backgroundOf, type Examples, type Source, type WrittenExamples, type WrittenTask } from './source.js';

type Section = 'background' | 'positives' | 'negatives';

const SECTION_AFTER = new Map<Term, Section>([
  ['begin_in_pos', 'positives'],
  ['begin_in_neg', 'negatives'],
  ...['begin_bg', 'end_bg', 'end_in_pos', 'end_in_neg'].map((mark) => [mark, 'background'] as const),
]);
/** Directives that start Aleph or set up its display. */
const SET_UP =
  /^(?:aleph|(?:use_module|ensure_loaded)\(library\(aleph\)\)|use_rendering\(.*|if\(current_predicate\(use_rendering.*)$/;
/** Commands of Aleph and Progol, and predicates through which a user steers their search. */
const STEERING = new Set(
  `false/0 aleph_false/0 prune/1 prune/2 refine/2 cost/3 aleph_portray/1 lazy_evaluate/1 commutative/1 commutatives/1
  symmetric/1 positive_only/1 model/1 abducible/1 text/2 induce/0 induce/1 induce_cover/0 induce_max/0 generalise/1
  read_all/1 aleph_read_all/0 test/1`.split(/\s+/),
);

/**
 * Reads Aleph's `.b` file, with the examples of its `.f` and `.n` files. Without those, the one file holds them:
 * in Aleph's sections, as Progol's facts and denials, or labelled `pos` and `neg`.
 */
export function readAlephTask(
  main: Source,
  readExamples?: (options: ReadOptions) => Examples,
  operators = new Operators([[500, 'fy', '#']]),
): WrittenTask {
  const bias = new AlephBias();
  const { sections, steering } = sortOut(backgroundOf(main, { operators, questionMarkEnds: true }), bias);
  const given = readExamples?.({ operators });
  const positives = plainExamples(sections.positives).concat(given?.positives ?? []);
  const negatives = plainExamples(sections.negatives).concat(given?.negatives ?? []);
  const { background, ...examples } =
    positives.length > 0
      ? { background: sections.background, positives, negatives }
      : inlineExamples(sections.background, bias.targets, negatives);

  const warnings = steering.map(
    (sentence) => new InputError(`not honoured: ${excerpt(sentence.term)}`, placeOf(sentence)),
  );
  if (bias.ignored.length > 0) {
    warnings.push(new InputError(`settings not honoured: ${bias.ignored.join(', ')}`, { file: main.file }));
  }
  const targets = new Set([...bias.targets, ...examples.positives.map(indicatorOf)]);
  return {
    background,
    ...examples,
    operators,
    bias: bias.build(targets),
    warnings: warnings.map(({ message }) => message),
  };
}

/** Splits the main file into its sections, and hands the bias its directives. */
function sortOut(
  sentences: readonly Sentence[],
  bias: AlephBias,
): { sections: Record<Section, Sentence[]>; steering: Sentence[] } {
  const sections: Record<Section, Sentence[]> = { background: [], positives: [], negatives: [] };
  const steering: Sentence[] = [];
  let section: Section = 'background';
  let isInSetUp = false;
  for (const sentence of sentences) {
    const directive = directiveOf(sentence.term);
    const subject = directive ?? argumentsIf(sentence.term, ':-', 2)?.[0] ?? sentence.term;
    const isSteering = subject !== sentence.term && isLiteral(subject) && STEERING.has(indicatorOf(subject));
    if (isSteering) steering.push(sentence);
    else if (directive === undefined) sections[section].push(sentence);
    else if (SECTION_AFTER.has(directive)) section = SECTION_AFTER.get(directive)!;
    else if (SET_UP.test(excerpt(directive))) isInSetUp ||= isConditional(directive);
    else if (isInSetUp && directive === 'endif') isInSetUp = false;
    else {
      const goals = conjunctsOf(directive).filter((goal) => !bias.take(goal, sentence));
      if (goals.length === 0) continue;
      const isWhole = goals.length === conjunctsOf(directive).length;
      sections.background.push(isWhole ? sentence : { ...sentence, term: literal(':-', [conjunctionOf(goals)]) });
    }
  }
  return { sections, steering };
}

/** Examples that stand among the background: Progol's facts and denials of a target, or labelled ones. */
function inlineExamples(
  sentences: readonly Sentence[],
  targets: ReadonlySet<string>,
  negatives: readonly Literal[],
): WrittenExamples & { background: Sentence[] } {
  const isExample = (term: Term): boolean => {
    return targets.size > 0 && isLiteral(term) && targets.has(indicatorOf(term)) && isGround(term);
  };
  const found = new LabelledExamples();
  const rest = sentences.filter(found.leaves);
  const isLabelled = found.positives.length + found.exampleRules.length > 0;
  const background = rest.filter(({ term }) => {
    const denied = argumentsIf(term, ':-', 1)?.[0];
    if (isLabelled || !isExample(denied ?? term)) return true;
    (denied === undefined ? found.positives : found.negatives).push((denied ?? term) as Literal);
    return false;
  });
  return { ...found.examples, negatives: found.negatives.concat(negatives), background };
}
