import { InputError } from '../../logic/input-error.js';
import { isConditional, isDeclaration } from '../../logic/syntax/directives.js';
import { Operators } from '../../logic/syntax/operators.js';
import { argumentsIf, conjunctsOf, directiveOf, placeOf, type Sentence } from '../../logic/syntax/reader.js';
import { indicatorOf, isLiteral, literal, variablesOf, type Literal, type Term } from '../../logic/term.js';
import { AlephBias } from './aleph-bias.js';
import { exampleOf, excerpt, isLabel, labelledExamples } from './examples.js';
import { sentencesOf, type Examples, type Source, type WrittenTask } from './source.js';

export interface AlephSources {
  /** The `.b` file, or the one file that holds it all. */
  readonly main: Source;
  readonly positives?: Source;
  readonly negatives?: Source;
}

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

/** Reads a task for Aleph or Progol. A file with no sign of either may label its examples with `pos` and `neg`. */
export async function readAlephTask(sources: AlephSources): Promise<WrittenTask> {
  const operators = new Operators([[500, 'fy', '#']]);
  const read = (source?: Source): Sentence[] =>
    source ? sentencesOf(source, { operators, questionMarkEnds: true }) : [];
  const bias = new AlephBias();
  const { sections, steering } = sortOut(read(sources.main), bias);
  const positives = [...sections.positives, ...read(sources.positives)];
  const negatives = [...sections.negatives, ...read(sources.negatives)];
  const { background, ...examples } =
    positives.length > 0 || sources.positives
      ? { background: sections.background, positives: plainExamples(positives), negatives: plainExamples(negatives) }
      : await inlineExamples(sections.background, bias.targets);

  const warnings = steering.map(
    (sentence) => new InputError(`not honoured: ${excerpt(sentence.term)}`, placeOf(sentence)),
  );
  if (bias.ignored.length > 0) {
    warnings.push(new InputError(`settings not honoured: ${bias.ignored.join(', ')}`, { file: sources.main.file }));
  }
  const targets = new Set([...examples.positives, ...examples.negatives].map(indicatorOf));
  return { background, ...examples, bias: bias.build(targets), warnings: warnings.map(({ message }) => message) };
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
      const rest = goals.reduceRight((later, goal) => literal(',', [goal, later]));
      const isWhole = goals.length === conjunctsOf(directive).length;
      sections.background.push(isWhole ? sentence : { ...sentence, term: literal(':-', [rest]) });
    }
  }
  return { sections, steering };
}

/** The facts of a `.f` or `.n` file. Progol writes a negative as `:- Fact.` */
export function plainExamples(sentences: readonly Sentence[]): Literal[] {
  return sentences.flatMap((sentence) => {
    const directive = directiveOf(sentence.term);
    return directive !== undefined && isDeclaration(directive) ? [] : exampleOf(directive ?? sentence.term, sentence);
  });
}

/** Examples that stand among the background: labelled ones, or Progol's facts and denials of a target. */
async function inlineExamples(
  sentences: readonly Sentence[],
  targets: ReadonlySet<string>,
): Promise<Examples & { background: Sentence[] }> {
  const isExample = (term: Term): term is Literal =>
    isLiteral(term) && targets.has(indicatorOf(term)) && variablesOf([term]).size === 0;
  const found = { background: [] as Sentence[], positives: [] as Literal[], negatives: [] as Literal[] };
  for (const sentence of sentences) {
    const denied = argumentsIf(sentence.term, ':-', 1)?.[0];
    if (isExample(sentence.term)) found.positives.push(sentence.term);
    else if (denied !== undefined && isExample(denied)) found.negatives.push(denied);
    else found.background.push(sentence);
  }
  if (found.positives.length > 0) return found;
  const background = sentences.filter((sentence) => !isLabel(sentence));
  return { background, ...(await labelledExamples(sentences.filter(isLabel), background)) };
}
