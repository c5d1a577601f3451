import SWIPL from 'swipl-wasm';

/** Loads Prolog text into a fresh SWI-Prolog, which is the judge of what a theory means. */
export async function consult(text: string) {
  const messages: string[] = [];
  const hear = (line: string) => void messages.push(line);
  const swipl = await SWIPL({ arguments: ['-q'], print: hear, printErr: hear });
  swipl.FS.writeFile('/theory.pl', text);
  swipl.prolog.query("consult('/theory.pl')").once();

  /** What `X` may be in the goal, as Prolog writes it, while these facts hold. */
  function answers(goal: string, facts: string[] = []): string[] {
    const query = `snapshot((maplist(assertz, [${facts.join()}]), findall(_T, ((${goal}), format(atom(_T), '~q', [X])), All)))`;
    const reply = swipl.prolog.query(query).once() as { All?: string[]; message?: string };
    if (!reply.All) throw new Error(`${goal}: ${reply.message}`);
    return [...new Set(reply.All)];
  }

  /** Loads another text into a module of its own, which is quicker than a fresh Prolog. */
  function load(module: string, other: string) {
    swipl.FS.writeFile(`/${module}.pl`, other);
    swipl.prolog.query(`load_files(${module}:'/${module}.pl', [])`).once();
    return (goal: string, facts: string[] = []) =>
      answers(
        `${module}:(${goal})`,
        facts.map((fact) => `${module}:(${fact})`),
      );
  }
  return { messages, answers, load };
}

/** A fact or an action of the protocol, in Prolog. */
export function term([name, ...args]: readonly unknown[]): string {
  const value = (arg: unknown) =>
    typeof arg === 'string' ? `'${arg.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'` : JSON.stringify(arg);
  return args.length > 0 ? `${value(name)}(${args.map(value).join()})` : value(name);
}

/** The head of each concept, which follows the comment on its support. */
export function conceptHeads(theory: string): string[] {
  return [...theory.matchAll(/^% Support: .*\n(.*?) :-/gm)].map(([, head]) => head);
}
