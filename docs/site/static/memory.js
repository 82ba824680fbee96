// What a visitor has done, kept in their browser alone. Where that is forbidden, nothing is kept.
const memory = (() => {
  const PREFIX = "beyond-accuracy:";
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  return {
    get: (key) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + key))),
    set: (key, value) => attempt(() => localStorage.setItem(PREFIX + key, JSON.stringify(value))),
    clear: (start) =>
      attempt(() => {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
        keys.forEach((key) => localStorage.removeItem(key));
      }),
  };
})();
