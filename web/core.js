// The WebAssembly module, which has the scene, the formulas and the passes. src/web/exports.c lists its functions.
/* exported Core */

class Core {
  constructor() {
    /** @type {Record<string, Function>} */
    this.functions = {};
    this.memory = new WebAssembly.Memory({initial: 0});
  }

  /**
   * @param {Uint8Array} zipped
   * @param {WebAssembly.Imports} imports
   */
  async load(zipped, imports) {
    const stream = new Response(zipped).body?.pipeThrough(new DecompressionStream("gzip"));
    // The C library names a few system calls that the module never needs. Each fails with EBADF.
    const system = new Proxy({}, {get: () => () => 8});
    const {instance} = await WebAssembly.instantiate(await new Response(stream).arrayBuffer(),
                                                     {...imports, wasi_snapshot_preview1: system});
    this.functions = /** @type {Record<string, Function>} */ (instance.exports);
    this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.functions._initialize();
  }

  /**
   * Good only until the memory next grows.
   * @param {number} address
   * @param {number} [size]
   */
  bytes(address, size) {
    return new Uint8Array(this.memory.buffer, address >>> 0, size);
  }

  /** @param {number} address */
  string(address) {
    const bytes = this.bytes(address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * Copies bytes into the module, with a NUL after them.
   * @param {Uint8Array} bytes
   * @returns {number}
   */
  keep(bytes) {
    const address = this.functions.allocate(bytes.length + 1);
    if (!address) throw new Error("out of memory");
    this.bytes(address).set(bytes);
    this.bytes(address)[bytes.length] = 0;
    return address;
  }

  /**
   * Calls a function that returns a string, or NULL, which is given as "".
   * @param {string} name
   * @param {...(string | number)} values
   */
  call(name, ...values) {
    const passed = values.map(value => typeof value === "string" ? this.keep(new TextEncoder().encode(value)) : value);
    const result = this.functions[name](...passed);
    passed.forEach((address, k) => typeof values[k] === "string" && this.functions.release(address));
    return result ? this.string(result) : "";
  }

  /** @returns {Description} */
  describe() {
    return JSON.parse(this.call("description_text"));
  }

  /**
   * The x, y and z of each point of an object's grid, as the GPU holds them for the last picture.
   * @param {number} index
   */
  points(index) {
    const address = this.functions.points(index);
    return new Float64Array(this.memory.buffer, address, address && 3 * this.functions.point_count(index)).slice();
  }
}
