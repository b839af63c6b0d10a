// Whether this page was opened from an icon on the home screen. Only Apple's browsers have `standalone`.
const { standalone } = /** @type {Navigator & {standalone?: boolean}} */ (navigator);

export const isIcon = () => standalone === true || matchMedia("(display-mode: standalone)").matches;

/** Safari clears a tab's storage after about a week unused, and leaves that of an icon alone. */
export const isSparedByApple = () => standalone === true;
export const isSafariTab = () => !isIcon() && (standalone === false || /iPhone|iPad/.test(navigator.userAgent));
