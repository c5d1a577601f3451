// `wundt serve`: one JSON line for another.
import { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { listed } from '../../views/words.js';
import { parseJson } from '../../worlds/json.js';
import { excerpt } from '../../worlds/protocol.js';
import type { Server } from './server.js';

/** The server checks what they hold. */
type Fields = Parameters<Server['predict']>[0] & { op?: unknown; seed?: number };

const OPS: Record<string, (server: Server, request: Fields) => object | Promise<object>> = {
  predict: (server, request) => server.predict(request),
  async plan(server, request) {
    const planned = await server.plan(request);
    return planned.plan ? planned : { plan: null, error: planned.reason, notes: planned.notes };
  },
  act: (server, request) => server.act(request),
  describe: (server) => server.describe(),
  reset: (server, request) => server.reset(request.seed ?? 0, request),
  step: (server, { action }) => server.step(action),
};

export async function replyTo(line: string, server: Server): Promise<string> {
  try {
    const request = requestIn(line);
    if (typeof request.op === 'string' && Object.hasOwn(OPS, request.op))
      return JSON.stringify(await OPS[request.op](server, request));
    throw new InputError(`"op" must be ${listed(Object.keys(OPS), 'or')}, but is ${excerpt(request.op)}`);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof WorldError)) throw error;
    return JSON.stringify({ error: error.message });
  }
}

function requestIn(line: string): Fields {
  let request: unknown;
  try {
    request = parseJson(line);
  } catch (error) {
    throw new InputError(`the request is not JSON: ${(error as Error).message}`);
  }
  if (typeof request === 'object' && request !== null && !Array.isArray(request)) return request as Fields;
  throw new InputError(`a request must be a JSON object, but is ${excerpt(request)}`);
}
