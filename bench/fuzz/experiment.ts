import { fileURLToPath } from 'node:url';
import { tasksIn } from '../../src/runs/experiment/design.js';
import type { Reader } from './fuzz.js';

const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));

export const EXPERIMENT_READER: Reader = {
  name: 'experiment',
  samples: [
    '// a note\n{"worlds": ["stability", "towers:3"],\n"seeds": [0, 7], "steps": 50, /* more */ "play": 0,}',
    `{"seeds": 2, "worlds": {"a": {"exec": "node 'locks.mjs'", "timeoutSeconds": 5, "variants": ["x"]},
"b": {"gym": "Taxi-v3", "arguments": {"n": [1]}, "python": "py", "episodes": 3}},
"variants": {"x": {"method": "adc", "states": "mobility-states.pl"},
"y": {"settings": {"invention": false}}}}`,
    '{"worlds": {"p": {"pddl": ["pddl/town.pddl"], "stepLimit": 9},\n"m": {"builtIn": "mobility", "settings": {"gamma": 0.5}}}}',
  ],
  wholeFile: /^brackets are nested too deeply/,
  read: (text, file) => tasksIn(text, EXAMPLES, file),
};
