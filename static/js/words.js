/**
 * A sentence that the page carries as `data-say-NAME`, with each `{blank}` filled in.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function say(name, values = {}) {
  const attribute = `data-say-${name}`;
  const sentence = document.querySelector(`[${attribute}]`)?.getAttribute(attribute) ?? "";
  return sentence.replace(/\{(\w+)\}/g, (_, blank) => String(values[blank]));
}
