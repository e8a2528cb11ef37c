// When to draw, and how well. A picture that is changing is drawn as roughly as a fair rate needs. One at rest
// is drawn again at full size, and gathers samples.
/* exported Player */

// From the least effort to the most, as the detail and the samples in one frame.
const EFFORTS = [[0.25, 1], [0.35, 1], [0.5, 1], [0.7, 1], [1, 1], [1, 2], [1, 4]];
const QUICK_MS = 14, SLOW_MS = 45, REST_MS = 120;
// Systems reset a GPU that spends 2 s on one job.
const LONGEST_MS = 1200;

class Player {
  /**
   * @param {Core} core
   * @param {Device} device
   * @param {Overlay} overlay
   */
  constructor(core, device, overlay) {
    this.core = core;
    this.device = device;
    this.overlay = overlay;
    this.view = find("#view", HTMLElement);
    this.seconds = 0;
    this.isPlaying = false;
    this.isHeld = false; // time stands still, and the picture gets its full size
    this.effort = device.isSoftware ? 0 : 3;
    this.quickFrames = 0;
    this.safeDetail = 1;
    this.revision = 0;
    /** @type {Promise<void> | null} */
    this.running = null;
    /** @type {(problem: string) => void} */
    this.onFrame = () => {};
  }

  // The picture is out of date.
  restart() {
    this.revision++;
    this.running = this.running ?? this.run().catch(error => this.onFrame(`The page has failed: ${error.message}`))
                                             .finally(() => { this.running = null; });
  }

  async run() {
    let last = performance.now();
    for (let drawn = -1; drawn !== this.revision && !this.device.gl.isContextLost();) {
      const now = await new Promise(requestAnimationFrame);
      const moves = this.isPlaying && !this.isHeld;
      if (moves) this.seconds += Math.min(Math.max(now - last, 0) / 1000, 1);
      last = now;
      drawn = this.revision;
      if (!this.isHeld && !await this.drawRoughly()) continue;
      if (moves) this.revision++;
      else await this.refine(drawn);
    }
  }

  /**
   * False if the picture cannot be drawn.
   * @param {number} detail
   * @param {boolean} isRough
   */
  begin(detail, isRough) {
    const width = Math.max(this.view.clientWidth, 1), height = Math.max(this.view.clientHeight, 1);
    const density = Math.min(devicePixelRatio, 2, 4096 / Math.max(width, height));
    for (const canvas of this.view.querySelectorAll("canvas")) {
      const size = {width: Math.round(width * density), height: Math.round(height * density)};
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    }
    this.overlay.clear(density);
    const problem = this.core.call("begin", width, height, density, detail, this.seconds, +isRough);
    if (problem && !this.device.gl.isContextLost()) this.onFrame(problem);
    return !problem;
  }

  /** @param {number} revision that is being drawn */
  async show(revision) {
    const isBlank = await this.device.finish();
    if (this.device.gl.isContextLost()) return;
    const isCurrent = revision === this.revision;
    this.onFrame(isBlank && isCurrent ? this.core.call("blank_text").trim() || "Nothing is in view." : "");
  }

  async drawRoughly() {
    const [detail, samples] = EFFORTS[this.effort];
    if (!this.begin(detail, true)) return false;
    const start = performance.now();
    for (let sample = 0; this.core.functions.add_sample(sample) && sample + 1 < samples;) sample++;
    await this.show(this.revision);
    const spent = performance.now() - start;
    this.safeDetail = Math.min(detail * Math.sqrt(LONGEST_MS * samples / spent), 1);
    this.quickFrames = spent < QUICK_MS ? this.quickFrames + 1 : 0;
    const change = spent > SLOW_MS ? -1 : +(this.quickFrames % 8 === 7);
    this.effort = Math.min(Math.max(this.effort + change, 0), EFFORTS.length - 1);
    return true;
  }

  /** @param {number} revision */
  async refine(revision) {
    const isCurrent = () => revision === this.revision && !this.device.gl.isContextLost();
    for (const end = performance.now() + REST_MS; isCurrent() && !this.isHeld && performance.now() < end;)
      await new Promise(requestAnimationFrame);
    const isWhole = this.isHeld || this.device.isSoftware;
    let wantsMore = isCurrent() && this.begin(isWhole ? 1 : Math.max(this.safeDetail, 0.25), false);
    // The samples that go to the device together replace the rough picture without a flicker.
    for (let sample = 0; wantsMore && isCurrent();) {
      for (const end = sample + EFFORTS[this.effort][1]; wantsMore && sample < end;)
        wantsMore = this.core.functions.add_sample(sample++);
      await this.show(revision);
    }
  }

  // A canvas with the finished picture of this moment.
  async snapshot() {
    this.isHeld = true;
    this.restart();
    await this.running;
    const copy = document.createElement("canvas");
    Object.assign(copy, {width: this.overlay.pen.canvas.width, height: this.overlay.pen.canvas.height});
    for (const layer of this.view.querySelectorAll("canvas")) copy.getContext("2d")?.drawImage(layer, 0, 0);
    this.isHeld = false;
    if (this.isPlaying) this.restart();
    return copy;
  }
}
