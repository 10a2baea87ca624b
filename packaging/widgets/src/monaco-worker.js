// The worker that Monaco starts.

import "monaco-editor/editor/editor.worker.js";
