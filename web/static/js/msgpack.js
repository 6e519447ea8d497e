// The part of msgpack that the protocol uses: no extension types, integers below 2^53, and only
// strings as the keys of a map.

const toUtf8 = new TextEncoder();
// Without `ignoreBOM`, a string that begins with U+FEFF would lose it.
const fromUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function encode(value) {
  const bytes = [];
  write(bytes, value);
  return Uint8Array.from(bytes);
}

export function decode(bytes) {
  const reader = new Reader(bytes);
  const value = reader.value();
  if (reader.offset < bytes.length) throw new RangeError("msgpack: bytes follow the value");
  return value;
}

function write(bytes, value) {
  if (value == null) {
    bytes.push(0xc0);
  } else if (typeof value === "boolean") {
    bytes.push(value ? 0xc3 : 0xc2);
  } else if (typeof value === "number") {
    writeNumber(bytes, value);
  } else if (typeof value === "string") {
    const text = toUtf8.encode(value);
    if (text.length < 32) bytes.push(0xa0 + text.length);
    else writeUnsigned(bytes, text.length, 0xd9, [1, 2, 4]);
    for (const byte of text) bytes.push(byte);
  } else if (value instanceof Uint8Array) {
    writeUnsigned(bytes, value.length, 0xc4, [1, 2, 4]);
    for (const byte of value) bytes.push(byte);
  } else if (Array.isArray(value)) {
    if (value.length < 16) bytes.push(0x90 + value.length);
    else writeUnsigned(bytes, value.length, 0xdc, [2, 4]);
    for (const item of value) write(bytes, item);
  } else if (Object.getPrototypeOf(value) === Object.prototype) {
    const entries = Object.entries(value);
    if (entries.length < 16) bytes.push(0x80 + entries.length);
    else writeUnsigned(bytes, entries.length, 0xde, [2, 4]);
    for (const item of entries.flat()) write(bytes, item);
  } else {
    throw new TypeError("msgpack: only plain values can be encoded");
  }
}

function writeNumber(bytes, number) {
  if (!Number.isSafeInteger(number) || Object.is(number, -0)) {
    const view = new DataView(new ArrayBuffer(8));
    view.setFloat64(0, number);
    bytes.push(0xcb, ...new Uint8Array(view.buffer));
  } else if (number >= -32 && number < 128) {
    bytes.push(number & 0xff);
  } else if (number > 0) {
    writeUnsigned(bytes, number, 0xcc, [1, 2, 4, 8]);
  } else {
    const index = [1, 2, 4, 8].findIndex((size) => -number <= 256 ** size / 2);
    writeInteger(bytes, number, 0xd0 + index, 2 ** index);
  }
}

/** Types that differ only in size have consecutive tags. Use the smallest that fits. */
function writeUnsigned(bytes, number, firstTag, sizes) {
  const index = sizes.findIndex((size) => number < 256 ** size);
  writeInteger(bytes, number, firstTag + index, sizes[index]);
}

function writeInteger(bytes, number, tag, size) {
  bytes.push(tag);
  while (size--) bytes.push(Math.floor(number / 256 ** size) & 0xff);
}

class Reader {
  offset = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  value() {
    const [tag] = this.take(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.map(tag - 0x80);
    if (tag < 0xa0) return this.array(tag - 0x90);
    if (tag < 0xc0) return fromUtf8.decode(this.take(tag - 0xa0));
    if (tag >= 0xe0) return tag - 0x100;
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag >= 0xc4 && tag <= 0xc6) return this.take(this.integer(1 << (tag - 0xc4))).slice();
    if (tag === 0xca) return this.view(4).getFloat32(0);
    if (tag === 0xcb) return this.view(8).getFloat64(0);
    if (tag >= 0xcc && tag <= 0xcf) return this.integer(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return this.integer(1 << (tag - 0xd0), true);
    if (tag >= 0xd9 && tag <= 0xdb) {
      return fromUtf8.decode(this.take(this.integer(1 << (tag - 0xd9))));
    }
    if (tag === 0xdc || tag === 0xdd) return this.array(this.integer(2 << (tag - 0xdc)));
    if (tag === 0xde || tag === 0xdf) return this.map(this.integer(2 << (tag - 0xde)));
    throw new TypeError(`msgpack: type 0x${tag.toString(16)} is not supported`);
  }

  take(size) {
    if (this.offset + size > this.bytes.length) throw new RangeError("msgpack: cut short");
    this.offset += size;
    return this.bytes.subarray(this.offset - size, this.offset);
  }

  view(size) {
    return new DataView(this.bytes.buffer, this.take(size).byteOffset, size);
  }

  integer(size, signed = false) {
    const [first, ...rest] = this.take(size);
    const high = signed && first >= 0x80 ? first - 0x100 : first;
    const number = rest.reduce((sum, byte) => sum * 256 + byte, high);
    if (!Number.isSafeInteger(number)) throw new RangeError("msgpack: an integer is too large");
    return number;
  }

  array(length) {
    const items = [];
    while (items.length < length) items.push(this.value());
    return items;
  }

  map(size) {
    const entries = [];
    while (entries.length < size) entries.push([this.value(), this.value()]);
    if (entries.some(([key]) => typeof key !== "string")) {
      throw new TypeError("msgpack: the keys of a map must be strings");
    }
    // Unlike assignment, this leaves a `__proto__` key as data.
    return Object.fromEntries(entries);
  }
}
