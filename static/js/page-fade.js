// When one navigation overtakes another, the browser skips its fade, and would report that as an error.
addEventListener("pageswap", ({ viewTransition }) => viewTransition?.ready.catch(() => {}));
