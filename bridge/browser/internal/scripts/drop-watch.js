// Makes a file that a script drops look like one that a person drops, and notices whether the page takes it.
// The browser gives only a real drop a file system entry, which pages that accept folders ask for. So for the moment of
// the drop this stands in for those functions. It runs in the page's own world, where the page calls them.

/** A page may keep the drop's data, and read it in a later task. */
const LATE_READ_MS = 200;

/** @param {File} file */
function entryOf(file) {
  return {
    isFile: true,
    isDirectory: false,
    name: file.name,
    fullPath: `/${file.name}`,
    /** @param {(file: File) => void} receive */
    file(receive) {
      setTimeout(receive, 0, file);
    },
  };
}

/** @param {File} file */
function handleOf(file) {
  return { kind: "file", name: file.name, getFile: () => Promise.resolve(file) };
}

/** Starts watching. The result's end() stops that, and tells whether the page has read the dropped file. */
export function start() {
  const listening = new AbortController();
  const { promise: taken, resolve } = Promise.withResolvers();
  let dropped = false;
  function onDrop() {
    dropped = true;
  }
  addEventListener("drop", onDrop, { capture: true, signal: listening.signal });

  /**
   * Passes on a value that holds the file. Pages also look at the file while it is dragged, which takes nothing.
   * @template T
   * @param {T} value
   */
  function take(value) {
    // A listener that the page added to the window earlier runs before ours.
    if (dropped || window.event?.type === "drop") {
      resolve(true);
    }
    return value;
  }

  const itemMembers = Object.getOwnPropertyDescriptors(DataTransferItem.prototype);
  const transferMembers = Object.getOwnPropertyDescriptors(DataTransfer.prototype);
  const fileOf = (/** @type {DataTransferItem} */ item) => take(/** @type {File} */ (itemMembers.getAsFile.value?.call(item)));
  /** @type {Record<string, (this: DataTransferItem) => unknown>} */
  const standIns = {
    getAsFile() {
      return fileOf(this);
    },
    webkitGetAsEntry() {
      return entryOf(fileOf(this));
    },
    getAsFileSystemHandle() {
      return Promise.resolve(handleOf(fileOf(this)));
    },
  };
  // A page that is not served securely has no file system handles, and must not get any.
  const offered = Object.entries(standIns).filter(([name]) => name in itemMembers);
  Object.assign(DataTransferItem.prototype, Object.fromEntries(offered));
  Object.defineProperty(DataTransfer.prototype, "files", {
    get() {
      return take(transferMembers.files.get?.call(this));
    },
  });

  return {
    async end() {
      setTimeout(resolve, LATE_READ_MS, false);
      const wasTaken = await taken;
      listening.abort();
      Object.defineProperties(DataTransferItem.prototype, /** @type {any} */ (itemMembers));
      Object.defineProperties(DataTransfer.prototype, /** @type {any} */ (transferMembers));
      return wasTaken;
    },
  };
}
