// The sliders and the list of objects. Whatever comes from a scene is set as text, never as markup.
/* exported Panel */

const TYPING_MS = 600;

class Panel {
  /** @param {(name: string, ...values: (string | number)[]) => string} change calls the module, and gives its error */
  constructor(change) {
    this.change = change;
    this.definitions = find("#definitions", HTMLTextAreaElement);
    this.watchText(this.definitions, true, text => change("set", 0, "define", text));
    this.watchAdder("#new-object", text => change("add", text));
    this.watchAdder("#new-param", text => change("set", 0, "param", text));
    find("#more", HTMLDetailsElement).ontoggle = () => this.fitHeights();
    addEventListener("resize", () => this.fitHeights());
  }

  /**
   * Shows an error under its field, or takes the last one away.
   * @param {HTMLElement} field
   * @param {string} error
   */
  report(field, error) {
    find(".error", HTMLElement, field.closest("div") ?? document).textContent = error;
    field.setAttribute("aria-invalid", String(Boolean(error)));
    return !error;
  }

  fitHeights() {
    for (const field of document.querySelectorAll("textarea")) {
      field.style.height = "0";
      field.style.height = `${field.scrollHeight + 2}px`;
    }
  }

  /**
   * @param {HTMLTextAreaElement | HTMLInputElement} field
   * @param {boolean} isLive whether a pause in typing applies it too
   * @param {(text: string) => string} apply
   */
  watchText(field, isLive, apply) {
    let timer = 0;
    const submit = () => {
      clearTimeout(timer);
      if (field.isConnected) this.report(field, apply(field.value.trim()));
    };
    Object.assign(field, {spellcheck: false, autocapitalize: "off", autocomplete: "off"});
    field.onchange = isLive ? submit : null;
    field.oninput = () => {
      this.fitHeights();
      clearTimeout(timer);
      if (isLive) timer = setTimeout(submit, TYPING_MS);
    };
    field.onkeydown = event => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || field.readOnly) return;
      event.preventDefault();
      submit();
    };
  }

  /**
   * @param {string} selector
   * @param {(text: string) => string} add
   */
  watchAdder(selector, add) {
    const field = find(selector, HTMLTextAreaElement);
    this.watchText(field, false, text => {
      const error = text && add(text);
      if (!error) field.value = "";
      this.fitHeights();
      return error;
    });
  }

  /** @param {string} selector */
  newRow(selector) {
    return find("div", HTMLElement, document.importNode(find(selector, HTMLTemplateElement).content, true));
  }

  /** @param {Description["params"][0]} param */
  paramRow({name, value, min, max, step}) {
    const row = this.newRow("#param");
    const fields = row.querySelectorAll("input");
    const reach = 2 * Math.abs(value) || 1;
    const [lowest, highest] = min < max ? [min, max] : [value > 0 ? 0 : -reach, value < 0 ? 0 : reach];
    find("span", HTMLElement, row).textContent = name;
    Object.assign(fields[0], {min: lowest, max: highest, step: step || (highest - lowest) / 200});
    fields[1].step = String(step || "any");
    fields.forEach((field, k) => {
      field.value = String(value);
      field.setAttribute("aria-label", name);
      field[k ? "onchange" : "oninput"] = () => {
        const asked = Number(field.valueAsNumber.toPrecision(k ? 17 : 12));
        const error = isNaN(asked) ? "expected a number" : this.change("set", 0, "param", `${name}=${asked}`);
        if (this.report(fields[1], error)) fields[1 - k].value = String(asked);
      };
    });
    return row;
  }

  /**
   * @param {Description["objects"][0]} object
   * @param {number} index
   * @param {boolean} isAlone
   */
  objectRow(object, index, isAlone) {
    const row = this.newRow("#object");
    const [shown, color] = row.querySelectorAll("input");
    const formula = find("textarea", HTMLTextAreaElement, row), remove = find("button", HTMLButtonElement, row);
    row.setAttribute("aria-label", object.name);
    find("span", HTMLElement, row).textContent = object.name;
    shown.checked = !object.isHidden;
    shown.disabled = remove.disabled = isAlone;
    shown.onchange = () => {
      if (!this.report(shown, this.change("set", index, "hidden", shown.checked ? "off" : "on"))) shown.checked = !shown.checked;
    };
    remove.onclick = () => this.report(remove, this.change("remove", index)) && find("#new-object", HTMLElement).focus();
    color.value = object.color;
    color.hidden = Boolean(object.hasFixedColor);
    this.watchText(color, true, text => this.change("set", index, "color", text || "position"));
    formula.value = object.formula || object.file;
    formula.readOnly = Boolean(object.file);
    this.watchText(formula, true, text => this.change("set", index, "formula", text));
    return row;
  }

  /**
   * Rows stay while the names do, since they may hold text that is being typed.
   * @param {string} selector
   * @param {unknown} key
   * @param {boolean} isNew
   * @param {() => HTMLElement[]} makeRows
   */
  fillList(selector, key, isNew, makeRows) {
    const list = find(selector, HTMLElement);
    if (!isNew && list.dataset.key === JSON.stringify(key)) return;
    list.dataset.key = JSON.stringify(key);
    list.replaceChildren(...makeRows());
    this.fitHeights();
  }

  /**
   * @param {Description} scene
   * @param {boolean} isNew whether it replaces the last scene, and is not just a change to it
   */
  show({title, definitions, params, objects}, isNew) {
    document.title = title || "Wavegrid";
    Object.assign(find("#title", HTMLElement), {textContent: title, hidden: !title});
    if (isNew) {
      this.definitions.value = definitions;
      find("#more", HTMLDetailsElement).open = Boolean(definitions);
      this.report(this.definitions, "");
    }
    const isAdded = document.activeElement?.id === "new-param";
    this.fillList("#params", params.map(param => param.name), isNew || isAdded, () => params.map(param => this.paramRow(param)));
    this.fillList("#objects", objects.length, isNew,
                  () => objects.map((object, index) => this.objectRow(object, index, objects.length === 1)));
  }
}
