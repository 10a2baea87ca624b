// The app replaces this file, with a digest of the others, when it unpacks the extension. A store's copy keeps it empty.
export const STAMP = "";
