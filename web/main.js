// Starts the page, and joins its parts.

const SAVING_MS = 400; // browsers limit how often the address may change

class Page {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.core = new Core();
    const device = new Device(gl, this.core);
    this.player = new Player(this.core, device, new Overlay(find("#overlay", HTMLCanvasElement), device));
    this.player.onFrame = problem => this.showFrame(problem);
    this.original = "";
    this.isPaused = false;
    this.saving = 0;
    /** @type {Description | undefined} */
    this.scene = undefined;
    this.panel = new Panel((name, ...values) => this.change(name, ...values));
  }

  async start() {
    const {core, player} = this;
    /** @param {any} part */
    const methodsOf = part => new Proxy({}, {get: (_, name) => part[name].bind(part)});
    await core.load(readBlock("#module"), {device: methodsOf(player.device), overlay: methodsOf(player.overlay)});
    const attached = readBlock("#attachments");
    const error = core.call("start", new TextDecoder().decode(readBlock("#scene")), core.keep(attached), attached.length,
                            +player.device.isSoftware);
    if (error) throw new Error(error);
    this.original = core.call("scene_text", 0);
    this.followLink(true);
    this.listen();
    return this;
  }

  /** @param {boolean} isFirst */
  followLink(isFirst) {
    const {scene, seconds} = readFragment();
    const error = scene === null && isFirst ? "" : this.core.call("open", scene ?? this.original);
    find("#link-error", HTMLElement).textContent = error && `The scene in this link cannot be shown: ${error}`;
    this.player.seconds = seconds ?? 0;
    this.isPaused = seconds !== null || matchMedia("(prefers-reduced-motion: reduce)").matches;
    clearTimeout(this.saving);
    this.showScene(true);
  }

  /** @param {boolean} isNew */
  showScene(isNew) {
    this.scene = this.core.describe();
    this.panel.show(this.scene, isNew);
    this.player.isPlaying = Boolean(this.scene.moves) && !this.isPaused;
    Object.assign(find("#play", HTMLElement), {hidden: !this.scene.moves, textContent: this.isPaused ? "Play" : "Pause"});
    find("#notes", HTMLElement).textContent = this.core.call("notes_text");
    this.player.restart();
  }

  /** @param {string} problem */
  showFrame(problem) {
    const {scene} = this;
    const status = find("#status", HTMLElement), notes = this.core.call("notes_text");
    if (status.textContent !== problem) status.textContent = problem;
    if (notes) find("#notes", HTMLElement).append(notes);
    const time = scene?.moves ? `t = ${(scene.time + scene.speed * this.player.seconds).toFixed(2)}` : "";
    find("#time", HTMLElement).textContent = time;
    if (!problem && !performance.getEntriesByName("first picture").length) performance.mark("first picture");
  }

  /**
   * Calls a function of the module that changes the scene, and gives its error.
   * @param {string} name
   * @param {...(string | number)} values
   */
  change(name, ...values) {
    const error = this.core.call(name, ...values);
    if (error) {
      this.core.call("notes_text");
      this.player.restart();
    } else {
      this.showScene(name === "open");
      this.saveSoon();
    }
    return error;
  }

  /** @param {CameraMove} move */
  moveCamera({around = 0, upward = 0, right = 0, up = 0, zoom = 1, anchor = {right: 0, up: 0}}) {
    this.core.call("move_camera", around, upward, right, up, zoom, anchor.right, anchor.up);
    this.player.restart();
    this.saveSoon();
  }

  saveSoon() {
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.save(), SAVING_MS);
  }

  save() {
    const scene = this.core.call("scene_text", 0);
    writeFragment({scene: scene === this.original ? null : scene, seconds: this.isPaused ? this.player.seconds : null});
    find("#link-error", HTMLElement).textContent = "";
  }

  listen() {
    const {core, player} = this;
    /** @type {Record<string, (button: HTMLButtonElement) => unknown>} */
    const actions = {
      "#play": () => {
        this.isPaused = !this.isPaused;
        this.showScene(false);
        this.saveSoon();
      },
      "#home": () => this.change("reset_camera"),
      "#revert": () => this.change("open", this.original),
      "#copy-link": button => {
        this.save();
        return copyLink(button);
      },
      "#save-picture": async () => (await player.snapshot()).toBlob(blob => blob && download(blob, ".png")),
      "#save-scene": () => download(new Blob([core.call("scene_text", player.seconds)]), ".ini"),
    };
    for (const [selector, action] of Object.entries(actions)) {
      const button = find(selector, HTMLButtonElement);
      button.onclick = () => action(button);
    }
    watchGestures(player.view, move => this.moveCamera(move));
    new ResizeObserver(() => player.restart()).observe(player.view);
    addEventListener("error", event => this.showFrame(`The page has failed: ${event.message}`));
    addEventListener("hashchange", () => this.followLink(false));
    this.gl.canvas.addEventListener("webglcontextlost", event => {
      event.preventDefault();
      this.save();
      this.showFrame("The browser has taken the GPU away. The picture returns when it gives it back, or if you reload the page.");
    });
    // The address holds all the state.
    this.gl.canvas.addEventListener("webglcontextrestored", () => {
      this.save();
      location.reload();
    });
  }
}

async function startPage() {
  const options = {antialias: false, depth: false, preserveDrawingBuffer: true};
  const gl = /** @type {WebGL2RenderingContext | null} */ (find("#picture", HTMLCanvasElement).getContext("webgl2", options));
  if (!gl) throw new Error("this browser has no WebGL2, or it is turned off");
  return new Page(gl).start();
}

window.wavegrid = startPage();
window.wavegrid.catch(error => {
  find("#status", HTMLElement).textContent = `The scene cannot be shown: ${error.message}.`;
  find("#panel", HTMLElement).replaceChildren(Object.assign(document.createElement("pre"), {
    textContent: new TextDecoder().decode(readBlock("#scene")),
  }));
});
