// WebGL2, in the form that src/web/browser.h declares.
/* exported Device */

class Device {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Core} core
   */
  constructor(gl, core) {
    this.gl = gl;
    this.core = core;
    /** @type {Map<number, {object: any, drop: () => void, size: number[]}>} */
    this.things = new Map();
    this.lastHandle = 0;
    // Each block and each sampler has one slot for all programs.
    /** @type {string[]} */
    this.names = [];
    /** @type {(WebGLBuffer | null)[]} */
    this.buffers = [];
    /** @type {WebGLQuery[]} */
    this.queries = [];
    this.framebuffer = gl.createFramebuffer();
    this.backdrop = gl.createTexture();
    gl.depthFunc(gl.GREATER);
    gl.clearDepth(0);
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.DITHER);
  }

  get isSoftware() {
    const info = this.gl.getExtension("WEBGL_debug_renderer_info");
    return /swiftshader|llvmpipe|software|basic render/i.test(info ? this.gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : "");
  }

  /**
   * @param {unknown} object
   * @param {() => void} drop
   * @param {number[]} size
   */
  keep(object, drop, size = []) {
    this.things.set(++this.lastHandle, {object, drop, size});
    return this.lastHandle;
  }

  /** @param {number} handle */
  object(handle) {
    return this.things.get(handle)?.object ?? null;
  }

  /** @param {number} handle */
  drop(handle) {
    this.things.get(handle)?.drop();
    this.things.delete(handle);
  }

  /**
   * Slot 0 is left for making textures.
   * @param {string} name
   */
  slot(name) {
    return this.names.indexOf(name) + 1 || this.names.push(name);
  }

  /**
   * @param {number} vertex
   * @param {number} fragment
   * @param {number} log
   * @param {number} logSize
   */
  program(vertex, fragment, log, logSize) {
    const {gl, core} = this;
    const program = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].flatMap(type => gl.createShader(type) ?? []);
    if (!program) return 0;
    shaders.forEach((shader, k) => {
      gl.shaderSource(shader, core.string(k ? fragment : vertex));
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
    if (isLinked) {
      this.assignSlots(program);
    } else {
      const reason = shaders.map(shader => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program);
      new TextEncoder().encodeInto(reason ?? "", core.bytes(log, logSize).fill(0).subarray(0, -1));
      gl.deleteProgram(program);
    }
    shaders.forEach(shader => gl.deleteShader(shader));
    return isLinked ? this.keep(program, () => gl.deleteProgram(program)) : 0;
  }

  /** @param {WebGLProgram} program */
  assignSlots(program) {
    const {gl} = this;
    gl.useProgram(program);
    for (let k = gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS); k--;)
      gl.uniformBlockBinding(program, k, this.slot(gl.getActiveUniformBlockName(program, k) ?? ""));
    for (let k = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); k--;) {
      const uniform = gl.getActiveUniform(program, k);
      if (uniform?.type === gl.SAMPLER_2D || uniform?.type === gl.UNSIGNED_INT_SAMPLER_2D)
        gl.uniform1i(gl.getUniformLocation(program, uniform.name), this.slot(uniform.name));
    }
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  indices(address, count) {
    const {gl} = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.core.bytes(address, 4 * count), gl.STATIC_DRAW);
    return this.keep(buffer, () => gl.deleteBuffer(buffer));
  }

  /**
   * @param {number} slot
   * @param {WebGLTexture | null} texture
   * @param {number} [filter] for a new texture
   */
  bindTexture(slot, texture, filter) {
    const {gl} = this;
    gl.activeTexture(gl.TEXTURE0 + slot);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (!filter) return;
    for (const key of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, key, filter);
    for (const key of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, key, gl.CLAMP_TO_EDGE);
  }

  /**
   * @param {number} format
   * @param {number} width
   * @param {number} height
   * @param {number} bits
   */
  texture(format, width, height, bits) {
    const {gl} = this;
    const texture = gl.createTexture();
    this.bindTexture(0, texture, format < 2 ? gl.LINEAR : gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 1, [gl.RGBA8, gl.SRGB8_ALPHA8, gl.DEPTH_COMPONENT32F, gl.RGBA32UI][format], width, height);
    if (bits)
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT,
                       new Uint32Array(this.core.memory.buffer, bits, 4 * width * height));
    this.bindTexture(0, null);
    return this.keep(texture, () => gl.deleteTexture(texture), [width, height]);
  }

  /** @param {HTMLCanvasElement} canvas */
  setBackdrop(canvas) {
    const {gl} = this;
    this.bindTexture(this.slot("backdrop"), this.backdrop, gl.NEAREST);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /**
   * @param {number} color
   * @param {number} depth
   */
  target(color, depth) {
    const {gl} = this;
    const size = this.things.get(color || depth)?.size;
    gl.bindFramebuffer(gl.FRAMEBUFFER, size ? this.framebuffer : null);
    gl.viewport(0, 0, size?.[0] ?? gl.drawingBufferWidth, size?.[1] ?? gl.drawingBufferHeight);
    if (!size) return;
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.object(color), 0);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.object(depth), 0);
  }

  clear() {
    this.gl.clear(this.gl.COLOR_BUFFER_BIT | this.gl.DEPTH_BUFFER_BIT);
  }

  /**
   * @param {number} bits
   * @param {number} width
   * @param {number} height
   */
  read(bits, width, height) {
    const words = new Uint32Array(this.core.memory.buffer, bits, 4 * width * height);
    this.gl.readPixels(0, 0, width, height, this.gl.RGBA_INTEGER, this.gl.UNSIGNED_INT, words);
  }

  /** @param {number} weight */
  blend(weight) {
    const {gl} = this;
    if (weight < 1) gl.enable(gl.BLEND);
    else gl.disable(gl.BLEND);
    gl.blendColor(0, 0, 0, weight);
    if (weight > 0) gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
    else gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
  }

  /**
   * @param {number} name
   * @param {number} address
   * @param {number} size
   */
  block(name, address, size) {
    const {gl} = this;
    const slot = this.slot(this.core.string(name));
    this.buffers[slot] = this.buffers[slot] ?? gl.createBuffer();
    gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, this.buffers[slot]);
    gl.bufferData(gl.UNIFORM_BUFFER, this.core.bytes(address, size), gl.STREAM_DRAW);
  }

  /**
   * @param {number} name
   * @param {number} texture
   */
  sampler(name, texture) {
    this.bindTexture(this.slot(this.core.string(name)), this.object(texture));
  }

  /**
   * @param {number} program
   * @param {number} indices
   * @param {number} count
   * @param {number} instances
   */
  draw(program, indices, count, instances) {
    const {gl} = this;
    gl.useProgram(this.object(program));
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.object(indices));
    if (indices) gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, 0, instances);
    else gl.drawArraysInstanced(gl.TRIANGLES, 0, count, instances);
  }

  /** @param {number} starts */
  watch(starts) {
    const {gl} = this;
    const query = starts ? gl.createQuery() : null;
    if (!query) return gl.endQuery(gl.ANY_SAMPLES_PASSED);
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    this.queries.push(query);
  }

  // Once all draws are done, says whether the watched ones reached no pixel.
  async finish() {
    const {gl} = this;
    const queries = this.queries.splice(0);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    const isDone = () => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED &&
                         queries.every(query => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
    while (!gl.isContextLost() && !isDone()) await new Promise(resolve => setTimeout(resolve, 2));
    const isBlank = queries.every(query => gl.getQueryParameter(query, gl.QUERY_RESULT) === 0);
    queries.forEach(query => gl.deleteQuery(query));
    gl.deleteSync(fence);
    return isBlank;
  }
}
