/** @param {string} reaction The service's spelling of it. */
export const bare = (reaction) => reaction.replaceAll("\ufe0f", "");

/** @param {string} reaction */
export const isEmoji = (reaction) => /^(\p{RI}|\p{ExtPict}|[\d#*]\u20e3)/u.test(bare(reaction));

/** @param {string} emoji Puts back each variation selector that the service drops. Without them it is drawn as text. */
export const fullyQualified = (emoji) =>
  bare(emoji).replace(/(?!\p{EPres})\p{ExtPict}(?!\p{EMod})|[\d#*](?=\u20e3)/gu, "$&\ufe0f");
