// What leaves the page: its state as a link, and files.
/* exported readFragment, writeFragment, copyLink, download */

/** The scene is null if the link has none, and the seconds if it is playing. */
function readFragment() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const seconds = Number(fields.get("paused") ?? NaN);
  return {scene: fields.get("scene"), seconds: Number.isFinite(seconds) ? seconds : null};
}

/** @param {ReturnType<typeof readFragment>} state */
function writeFragment({scene, seconds}) {
  const fields = new URLSearchParams();
  if (seconds !== null) fields.set("paused", String(seconds));
  if (scene !== null) fields.set("scene", scene.replace(/^(#.*)?\n/gm, ""));
  const address = new URL(location.href);
  address.hash = String(fields);
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** @param {HTMLButtonElement} button */
async function copyLink(button) {
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy link"; }, 1500);
  } catch {
    prompt("Copy this link", location.href);
  }
}

/**
 * @param {Blob} contents
 * @param {string} extension
 */
function download(contents, extension) {
  const stem = decodeURIComponent(location.pathname.replace(/^.*\/|\.html?$/gi, "")) || "wavegrid";
  const link = Object.assign(document.createElement("a"), {href: URL.createObjectURL(contents), download: stem + extension});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
