import { diagnose, type Diagnosis } from '../worlds/diagnosis.js';
import { Connection, type BareOption, type WorldSource } from './connection.js';

/** Tries a world at random. A breach of the protocol is a `WorldError`; what may only hinder learning is a warning. */
export async function check(
  source: WorldSource,
  options: BareOption & { readonly signal?: AbortSignal } = {},
): Promise<Diagnosis> {
  const ofFiles: string[] = [];
  const connection = await Connection.open(source, options.signal, {
    bare: options.bare,
    onWarning: (text) => ofFiles.push(text),
  });
  try {
    const diagnosis = await diagnose(connection.world);
    const lingered = (await connection.close()) ? [] : ['It did not exit when its input closed, and had to be killed.'];
    return { ...diagnosis, warnings: [...ofFiles, ...diagnosis.warnings, ...lingered] };
  } finally {
    await connection.close();
  }
}
