// A patch of `tableside.v2` is one LZ4 block, whose dictionary is the topic's frame before it.

const SHORTEST_COPY = 4;

/** The bytes of the `state` frame that a patch stands for. */
export function applyPatch(before, { size, lz4 }) {
  const bytes = new Uint8Array(before.length + size);
  bytes.set(before);
  let [read, written] = [0, before.length];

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
  return bytes.subarray(before.length);
}
