// Acting by hand, and setting a goal.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { availableActions } from '../../agent/available-actions.js';
import type { Action } from '../../agent/world.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { tidy } from '../../views/page/format.js';
import { messageOf } from '../../views/page/hooks.js';
import type { Sight } from '../../views/page/timeline/frames.js';
import { Plan } from '../../views/page/timeline/step-card.js';
import type { Overview } from '../../views/trace.js';
import { tupleText } from '../../views/tuples.js';
import type { Command, Pursuit, Status } from '../api.js';

/** More actions than this are chosen from a list. */
const MOST_BUTTONS = 12;
const PURSUITS: Record<Pursuit['state'], string> = {
  planned: 'Run or step to follow its plan:',
  reached: 'The goal is reached.',
  unreachable: 'Its theory shows no way there. It may have more to learn.',
  overtaken: "The world's own goal was reached on the way, which ended the episode.",
  'cut short': 'The episode ended first.',
};

interface Props {
  readonly overview: Overview;
  readonly status: Status;
  readonly present: Sight;
  readonly send: (command: Command) => Promise<void>;
}

export function Controls({ overview, status, present, send }: Props): VNode {
  const [refusal, setRefusal] = useState<string>();
  const actions = useMemo(() => availableActions(overview.description, present.reply), [present]);
  const order = (command: Command): void =>
    void send(command).then(
      () => setRefusal(undefined),
      (error: unknown) => setRefusal(messageOf(error)),
    );
  if (!status.inEpisode) {
    return (
      <div class="controls">
        {status.pursuit && <p role="status">{PURSUITS[status.pursuit.state]}</p>}
        <button onClick={() => order({ do: 'step' })}>Begin another episode</button>
      </div>
    );
  }
  return (
    <div class="controls">
      <Actions actions={actions} onAct={(action) => order({ do: 'act', action })} />
      {status.plans ? (
        <Goal pursuit={status.pursuit} present={present} onAim={(goal) => order({ do: 'aim', goal })} />
      ) : (
        <small>This method learns a policy and does not plan, so it takes no goal from you.</small>
      )}
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

function Actions({ actions, onAct }: { actions: readonly Action[]; onAct: (action: Action) => void }): VNode {
  const [chosen, choose] = useState('');
  const texts = useMemo(() => actions.map((action) => tidy(tupleText(action))), [actions]);
  if (actions.length <= MOST_BUTTONS) {
    return (
      <div class="chips" role="group" aria-label="Act by hand">
        {actions.map((action, i) => (
          <button key={i} class="small" onClick={() => onAct(action)}>
            <code>{texts[i]}</code>
          </button>
        ))}
      </div>
    );
  }
  const index = Math.max(0, texts.indexOf(chosen));
  return (
    <div class="inline">
      <select aria-label="Action" value={texts[index]} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {texts.map((text) => (
          <option key={text}>{text}</option>
        ))}
      </select>
      <button onClick={() => onAct(actions[index])}>Act</button>
    </div>
  );
}

function Goal({
  pursuit,
  present,
  onAim,
}: {
  pursuit?: Pursuit;
  present: Sight;
  onAim: (goal: string) => void;
}): VNode {
  const [goal, setGoal] = useState(pursuit?.goal ?? '');
  const example = present.reply.goal?.[0]
    ? tupleText(present.reply.goal[0])
    : printTerm(present.facts.at(-1) ?? 'fact');
  const submit = (event: Event): void => {
    event.preventDefault();
    onAim(goal.trim());
  };
  return (
    <form onSubmit={submit}>
      <div class="inline">
        <input
          aria-label="Goal"
          placeholder={`A goal: ${example}`}
          spellcheck={false}
          autocapitalize="off"
          value={goal}
          onInput={({ currentTarget }) => setGoal(currentTarget.value)}
        />
        <button disabled={!goal.trim() && !pursuit}>{goal.trim() || !pursuit ? 'Plan' : 'Drop'}</button>
      </div>
      {pursuit && <p role="status">{PURSUITS[pursuit.state]}</p>}
      {pursuit && <Plan actions={pursuit.plan} />}
    </form>
  );
}
