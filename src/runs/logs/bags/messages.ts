// The messages of MCAP files, as a stream. It needs no index, so a recording that was cut off is read up to the cut.
import decompressLz4 from '@foxglove/wasm-lz4';
import zstd from '@foxglove/wasm-zstd';
import { McapStreamReader, type TypedMcapRecords } from '@mcap/core';
import { InputError } from '../../../logic/input-error.js';
import { chunksOf } from '../../files.js';

/** Of one record, packed or not. Recorders write chunks of about one. */
const MOST_RECORD_MEGABYTES = 250;
const MAGIC = Buffer.from('\x89MCAP0\r\n', 'latin1');

export interface Channel {
  readonly topic: string;
  readonly encoding: string;
  readonly schema?: TypedMcapRecords['Schema'];
}

export interface Message {
  readonly channel: Channel;
  /** When it was recorded, in nanoseconds. */
  readonly time: bigint;
  readonly data: Uint8Array;
}

/** In the order of the files, which need not be that of time. Gives the files that end too soon. */
export async function eachMessage(files: readonly string[], visit: (message: Message) => void): Promise<string[]> {
  await Promise.all([zstd.isLoaded, decompressLz4.isLoaded]);
  return files.filter((file) => !readWhole(file, visit));
}

function readWhole(file: string, visit: (message: Message) => void): boolean {
  const reader = new McapStreamReader({
    decompressHandlers: {
      zstd: (packed, size) => zstd.decompress(packed, limited(size)),
      lz4: (packed, size) => decompressLz4(packed, limited(size)),
    },
  });
  const schemas = new Map<number, TypedMcapRecords['Schema']>();
  const channels = new Map<number, Channel>();
  let bytes = 0;
  const checked = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new InputError(`it is damaged within its first ${bytes} bytes: ${(error as Error).message}`, { file });
    }
  };
  const next = () => reader.nextRecord();
  for (const chunk of chunksOf(file)) {
    if (bytes === 0 && !chunk.subarray(0, MAGIC.length).equals(MAGIC))
      throw new InputError('this is no MCAP file', { file });
    bytes += chunk.length;
    checked(() => (reader.append(chunk), limited(reader.bytesRemaining())));
    for (let record; (record = checked(next));) {
      if (record.type === 'Message')
        visit({ channel: channels.get(record.channelId)!, time: record.logTime, data: record.data });
      else if (record.type === 'Schema') schemas.set(record.id, record);
      else if (record.type === 'Channel' && !channels.has(record.id)) {
        const { topic, messageEncoding, schemaId } = record;
        channels.set(record.id, { topic, encoding: messageEncoding, schema: schemas.get(schemaId) });
      }
    }
  }
  if (bytes === 0) throw new InputError('the file is empty', { file });
  return reader.done();
}

function limited(size: bigint | number): number {
  if (size > MOST_RECORD_MEGABYTES * 1e6) throw new Error(`a record is larger than ${MOST_RECORD_MEGABYTES} MB`);
  return Number(size);
}
