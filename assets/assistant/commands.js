// Reads a direct command in English, Russian or Vietnamese.

/**
 * @typedef {object} Intent
 * @property {Verb | "show" | "use" | "unknown"} verb
 * @property {string} what what follows the verb; for "type", the text
 * @property {string} [into] the field to type into
 * @property {string} [ref] the element, once the user has picked one
 * @property {number} [tabId]
 *
 * @typedef {keyof typeof ALONE | keyof typeof LEADING} Verb
 */

/** Commands that are a whole message. Each phrase is a regular expression. */
const ALONE = {
  help: "help|\\?|what can you do|помощь|помоги|справка|что ты умеешь|trợ giúp|giúp tôi|hướng dẫn",
  tabs: "((list|show)( me)?( all)?( my| the)?( open)? )?tabs|(what|which) tabs (are|do i have) open|((покажи(те)?|список|перечисли)( все| мои)?( открытые| открытых)? )?вклад(ки|ок)|(liệt kê|danh sách|xem|hiện)( các)? (tab|thẻ)( đang mở)?",
  flows: "((list|show)( my| the)? )?flows|run( a)? flow|((покажи(те)?|список) )?сценари(и|ев)|запусти(те)? сценарий|(liệt kê|danh sách|xem)( các)? (quy trình|luồng)|chạy (quy trình|luồng)",
  screenshot: "((take|make)( a)? )?screen ?shot( of)?( (the|this) (page|tab))?|(сделай(те)? )?(скриншот|скрин|снимок)( экрана| страницы)?|chụp( ảnh| hình)?( màn hình| trang( này)?)?",
  read: "read( it|( the| this)? (page|tab))?|(прочитай|прочти|читай)(те)?(( эту)? страницу)?|đọc( trang( này)?)?",
  back: "(go )?back|(вернись |перейди )?назад|вернись|quay lại|trở lại",
};

/** Commands that something follows. The first that fits is taken. */
const LEADING = {
  ask: "(search|ask|find in|search in)( my| the)?( open)? tabs( for| about)?|(which|what)( of my)?( \\d+)? tabs?|(найди|поищи)(те)? (во|на) вкладках|(в|на) какой вкладке|tìm( kiếm)? trong( các)? (tab|thẻ)|(tab|thẻ) nào",
  flow: "run( the| my)?( flow)?|(запусти|выполни)(те)?( сценарий)?|chạy( quy trình| luồng)?",
  open: "open( up)?|go to|goto|visit|navigate to|(открой(те)?|открыть|посети(те)?)|(перейди(те)?|перейти|зайди(те)?)( на| в| по| к)?|mở|truy cập( vào)?|vào|đi (tới|đến)",
  search: "search( the web)?( for)?|google|look up|(найди|поищи|загугли)(те)?|tìm( kiếm)?",
  read: "read|(прочитай|прочти)(те)?|đọc",
  screenshot: "(take( a)? )?screen ?shot( of)?|(сделай(те)? )?скриншот|chụp( ảnh)? màn hình|chụp( ảnh)?",
  type: "type( in)?|enter|write|(введи|напиши|впиши|набери|напечатай)(те)?|nhập|gõ|điền",
  click: "(click|tap|press)( on)?|(нажми|кликни|щ[её]лкни)(те)?( на| по)?|(nhấn|bấm|nhấp( chuột)?)( vào)?|click vào",
};

const POLITE = "please|(can|could|would) you( please)?|пожалуйста|hãy|vui lòng|làm ơn";
const THANKS = "please|пожалуйста|giúp (tôi|mình)|nhé";
const INTO = "into|in|в|во|vào";
const KEY = "enter|tab|esc|escape|space|backspace|delete|pageup|pagedown|arrow(up|down|left|right)|(ctrl|cmd|alt|shift)\\+\\S+";
const QUOTED = /^(?:"([^]*)"|'([^]*)'|“([^]*)”|«([^]*)»|‘([^]*)’)$/;

/**
 * Drops case and accents, so that names compare as people type them.
 * @param {string} text
 */
export const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("đ", "d").replace(/\s+/g, " ").trim();

/**
 * Compiles phrases. Vietnamese may be typed without its accents, but for "gõ", which would be the English "go".
 * @param {string} source
 */
function pattern(source) {
  const lenient = source.replace(/gõ|(?![a-z])\p{Script=Latin}/giu, (letter) => (letter === "gõ" ? letter : `[${letter}${folded(letter)}]`));
  return new RegExp(lenient.replaceAll(" ", "(?:\\s+)"), "iu");
}

/** @param {string} text */
export const unquoted = (text) => QUOTED.exec(text)?.slice(1).find((inside) => inside !== undefined) ?? text;

/**
 * Drops what ends a sentence, which is no part of a name or an address.
 * @param {string} text
 */
function bare(text) {
  const [marks, thanks] = [/(?<![.!?,\s])[.!?,\s]+$/, pattern(`(?<=\\S),? (${THANKS})$`)];
  return text.replace(marks, "").replace(thanks, "") || text;
}

/**
 * Tells whether "press" is followed by a key's name. In quotes, the same word names a button.
 * @param {string} what
 */
export const isKey = (what) => pattern(`^(${KEY})$`).test(what);

/**
 * @param {string} message
 * @returns {Intent}
 */
export function parse(message) {
  const text = message.normalize("NFC").trim().replace(pattern(`^(${POLITE}),? `), "");
  for (const [verb, phrases] of Object.entries(ALONE)) {
    if (pattern(`^(${phrases})$`).test(bare(text))) return { verb: /** @type {Verb} */ (verb), what: "" };
  }
  for (const [name, phrases] of Object.entries(LEADING)) {
    const [verb, lead] = [/** @type {Verb} */ (name), pattern(`^(${phrases})(,? (пожалуйста|please))?[,:]? `).exec(text)];
    if (!lead) continue;
    const rest = text.slice(lead[0].length);
    if (verb === "type") return typing(rest);
    return { verb, what: verb === "flow" ? rest : bare(rest) };
  }
  if (/^(https?:\/\/|www\.)\S+$/i.test(text)) return { verb: "open", what: text };
  return { verb: text.endsWith("?") ? "ask" : "unknown", what: text };
}

/**
 * Reads "TEXT into FIELD", or TEXT alone. Quotes keep an "in" that belongs to either from parting them.
 * @param {string} rest
 * @returns {Intent}
 */
function typing(rest) {
  const splits = [...rest.matchAll(new RegExp(pattern(`(?<=\\S) (${INTO}) `), "giu"))].map(({ index, 0: word }) => ({
    text: rest.slice(0, index),
    into: bare(rest.slice(index + word.length)),
    word: word.trim().toLowerCase(),
  }));
  const split =
    splits.find(({ text }) => QUOTED.test(text)) ??
    (QUOTED.test(rest) ? undefined : (splits.find(({ into }) => QUOTED.test(into)) ?? splits.findLast(({ word }) => word === "into") ?? splits.at(-1)));
  return split ? { verb: "type", what: unquoted(split.text), into: split.into } : { verb: "type", what: unquoted(rest) };
}

/**
 * Reads "NAME with a=1 b="two words"".
 * @param {string} what
 * @returns {{ name: string, values: [string, string][] }}
 */
export function flowCall(what) {
  const found = [...what.matchAll(/(?<=\s)([\p{L}\p{N}_$.-]+)=("[^"]*"|“[^”]*”|«[^»]*»|[^]*?(?=,?\s+[\p{L}\p{N}_$.-]+=|$))/gu)];
  const head = what.slice(0, found[0]?.index).trim();
  const name = found.length > 0 ? head.replace(pattern(" (with|с|со|với)$"), "") : head;
  return { name: unquoted(bare(name)), values: found.map(([, key, value]) => [key, unquoted(value)]) };
}

/** What "help" shows. */
export const EXAMPLES = [
  ["open Wikipedia", "открой Яндекс", "mở YouTube"],
  ["search for train times", "найди расписание", "tìm giờ tàu"],
  ["read the page", "прочитай страницу", "đọc trang"],
  ["screenshot", "сделай скриншот", "chụp màn hình"],
  ["click Sign in", "нажми Войти", "bấm Đăng nhập"],
  ["type tea into Search", "введи чай в Поиск", "nhập trà vào Tìm kiếm"],
  ["press Enter", "нажми Enter", "nhấn Enter"],
  ["go back", "назад", "quay lại"],
  ["list tabs", "покажи вкладки", "liệt kê tab"],
  ["search tabs for tyres", "найди во вкладках шины", "tìm trong tab lốp xe"],
  ["list flows", "покажи сценарии", "liệt kê quy trình"],
  ["run flow NAME with a=1", "запусти сценарий ИМЯ с a=1", "chạy quy trình TÊN với a=1"],
];
