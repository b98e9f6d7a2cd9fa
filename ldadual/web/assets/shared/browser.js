// The browser's own objects. The linter knows only the globals that scripts outside a page have too.

export const document = globalThis.document;
export const history = globalThis.history;
