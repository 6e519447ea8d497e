// A patch of `tableside.v2` is LZ4 blocks, whose dictionaries are in the topic's frame before it.

const SHORTEST_COPY = 4;

/** The bytes of the `state` frame that a patch stands for. */
export function applyPatch(before, { parts }) {
  const frame = new Uint8Array(parts.reduce((sum, [, , size]) => sum + size, 0));
  let at = 0;
  for (const [start, end, size, lz4] of parts) {
    frame.set(decompress(lz4, size, before.subarray(start, end)), at);
    at += size;
  }
  return frame;
}

function decompress(lz4, size, dictionary) {
  const bytes = new Uint8Array(dictionary.length + size);
  bytes.set(dictionary);
  let [read, written] = [0, dictionary.length];

  /** Four bits of a token. At 15, the following bytes add to it, up to one below 255. */
  function length(count) {
    if (count < 15) return count;
    do count += lz4[read];
    while (lz4[read++] === 255);
    return count;
  }

  while (read < lz4.length) {
    const token = lz4[read++];
    for (let left = length(token >> 4); left > 0; left--) bytes[written++] = lz4[read++];
    if (read >= lz4.length) break;
    let from = written - (lz4[read++] + 256 * lz4[read++]);
    // One at a time, since a copy may run on into what it has just written.
    for (let left = length(token & 15) + SHORTEST_COPY; left > 0; left--) {
      bytes[written++] = bytes[from++];
    }
  }
  return bytes.subarray(dictionary.length);
}
