// Reads and changes the text of code editors through their own APIs. It runs in the page's world, where those are,
// and answers the events that read/code-editors.js sends. The page could forge an answer, as it could its own text.

/**
 * @typedef {object} Api
 * @property {string} text
 * @property {boolean} readOnly
 * @property {(text: string) => void} replace replaces all of the text, as one edit that the user can undo
 * @property {(text: string) => void} insert replaces the selection
 */

/**
 * @param {any} editor
 * @returns {Api}
 */
function monacoApi(editor) {
  const model = editor.getModel();
  /**
   * @param {unknown} range
   * @param {string} text
   */
  function edit(range, text) {
    editor.pushUndoStop();
    editor.executeEdits("tabwarden", [{ range, text, forceMoveMarkers: true }]);
    editor.setPosition(editor.getSelection().getEndPosition());
    editor.pushUndoStop();
  }
  return {
    text: model.getValue(),
    readOnly: Boolean(editor.getRawOptions().readOnly),
    replace(text) {
      if (text.includes("\n")) {
        model.pushEOL(text.includes("\r\n") ? 1 : 0); // Monaco's numbers for CRLF and LF
      }
      edit(model.getFullModelRange(), text);
    },
    insert: (text) => edit(editor.getSelection(), text),
  };
}

/**
 * @param {any} editor
 * @returns {Api}
 */
function codeMirror5Api(editor) {
  return {
    text: editor.getValue(),
    readOnly: Boolean(editor.getOption("readOnly")),
    replace(text) {
      editor.execCommand("selectAll");
      editor.replaceSelection(text);
    },
    insert: (text) => editor.replaceSelection(text),
  };
}

/**
 * @param {any} view
 * @returns {Api}
 */
function codeMirror6Api(view) {
  const { state } = view;
  return {
    text: state.sliceDoc(),
    readOnly: state.readOnly || !view.contentDOM.isContentEditable,
    replace(text) {
      const insert = state.toText(text);
      const changes = { from: 0, to: state.doc.length, insert };
      view.dispatch({ changes, selection: { anchor: insert.length }, userEvent: "input" });
    },
    insert: (text) => view.dispatch(state.replaceSelection(text), { userEvent: "input" }),
  };
}

/**
 * @param {any} editor
 * @returns {Api}
 */
function aceApi(editor) {
  return {
    text: editor.getValue(),
    readOnly: editor.getReadOnly(),
    replace: (text) => editor.setValue(text, 1),
    insert(text) {
      const end = editor.session.replace(editor.getSelectionRange(), text);
      editor.selection.moveToPosition(end);
    },
  };
}

/**
 * Monaco keeps no reference on its element. It has a list of its editors in a service, and its services in a Map.
 * @param {Map<unknown, any>[]} maps
 */
function editorServicesIn(maps) {
  const services = [];
  // The keys of that Map are functions, which give the service's name as their text.
  for (const map of maps.filter(hasFunctionsAsKeys)) {
    for (const [key, service] of map) {
      if (typeof key === "function" && String(key) === "codeEditorService" && service.listCodeEditors) {
        services.push(service);
      }
    }
  }
  return services;
}

/** @param {Map<unknown, unknown>} map */
function hasFunctionsAsKeys(map) {
  try {
    return typeof Map.prototype.keys.call(map).next().value === "function";
  } catch {
    return false; // The prototype of a subclass is no Map itself.
  }
}

/**
 * @param {any} element
 * @param {any[]} services
 * @returns {Api | undefined}
 */
function apiOf(element, services) {
  if (element.CodeMirror) {
    return codeMirror5Api(element.CodeMirror);
  }
  if (element.env?.editor) {
    return aceApi(element.env.editor);
  }
  // This is what EditorView.findFromDOM does, in the newer and in the older releases.
  const view = element.cmTile?.root?.view ?? element.cmView?.rootView?.view ?? element.cmView?.view;
  if (view) {
    return codeMirror6Api(view);
  }
  const published = Reflect.get(globalThis, "monaco")?.editor?.getEditors?.() ?? [];
  const editors = [...published, ...services.flatMap((service) => service.listCodeEditors())];
  const editor = editors.find((candidate) => candidate.getDomNode() === element);
  return editor && monacoApi(editor);
}

/**
 * Answers the events of a type from now on.
 * @param {string} channel
 * @param {Map<unknown, any>[]} [maps] every Map of the page, if Monaco must be looked for in them
 */
export function answerOn(channel, maps = []) {
  const services = editorServicesIn(maps);
  /** @param {Event} event */
  function answer(event) {
    const api = apiOf(event.composedPath()[0], services);
    if (!api) {
      return;
    }
    const { replace, insert } = JSON.parse(/** @type {CustomEvent} */ (event).detail);
    const detail = JSON.stringify({ text: api.text, readOnly: api.readOnly });
    dispatchEvent(new CustomEvent(`${channel}-answer`, { detail }));
    if (replace !== undefined) {
      api.replace(replace);
    } else if (insert !== undefined) {
      api.insert(insert);
    }
  }
  addEventListener(channel, answer, true);
}
