// A browser may refuse storage, even a look at it. A page then works all the same, until a reload.

const guarded = (name) => (use) => {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
};

/** Each gives its storage to `use` and returns what that does, or null if it is refused. */
export const inTab = guarded("sessionStorage");
export const onDevice = guarded("localStorage");
