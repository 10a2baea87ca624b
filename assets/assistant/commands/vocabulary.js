// The words that direct commands are made of, in English, Russian and Vietnamese. Names come from the page.
import { Phrases } from "./phrases.js";

const TYPE = [
  "type, enter, write, put, input, insert",
  "введи, ввести, напиши, впиши, запиши, набери, напечатай, вбей, вставь",
  "nhập, gõ, viết, ghi",
];
const SET = [
  "fill, fill in, fill out, set, change, update",
  "заполни, укажи, поставь, установи, задай, поменяй, измени, смени, замени",
  "điền, đặt, đổi, sửa, thay",
];
const SELECT = ["select, choose, pick", "выбери, выбрать", "chọn, lựa chọn"];

/** All the verbs that give a field a value. */
export const SETTING = new Phrases(...TYPE, ...SET, ...SELECT);

/** The verbs that a command begins with. Of those that fit, the longest counts, and then the first. */
export const VERBS = {
  open: new Phrases(
    "open, open up, go to, goto, go, visit, navigate to, load, take me to, follow",
    "открой, открыть, посети, перейди, перейти, зайди",
    "mở, truy cập, vào, đi tới, đi đến",
  ),
  flow: new Phrases("run, run flow, run the flow, run my flow", "запусти, выполни, запусти сценарий, выполни сценарий", "chạy, chạy quy trình, chạy luồng"),
  search: new Phrases("search the web, search the web for, google", "загугли, найди в интернете", "tìm trên mạng, tìm trên google"),
  lookUp: new Phrases("search for, look up"),
  find: new Phrases("search, look for, find, ask", "найди, поищи, найти, ищи", "tìm, tìm kiếm, tra"),
  type: new Phrases(...TYPE),
  set: new Phrases(...SET),
  /** A click is never a key. A press may be either. */
  click: new Phrases("click, tap", "кликни, щёлкни, щелкни, ткни, тыкни", "nhấp, nhấp chuột, kích"),
  press: new Phrases("press, hit, push", "нажми, жми, нажать", "nhấn, bấm, ấn"),
  select: new Phrases(...SELECT),
  check: new Phrases(
    "check, tick, mark, enable, turn on, switch on",
    "отметь, включи, поставь галочку, поставь галку, поставь флажок",
    "tích, tích chọn, đánh dấu, bật",
  ),
  uncheck: new Phrases(
    "uncheck, untick, unmark, unselect, deselect, disable, turn off, switch off",
    "выключи, отключи, сними, убери",
    "bỏ chọn, bỏ tích, bỏ tick, bỏ đánh dấu, bỏ dấu tích, tắt",
  ),
  clear: new Phrases("clear, empty", "очисти, сотри", "xóa trắng"),
  submit: new Phrases("submit, send", "отправь, отправить", "gửi, nộp"),
  scroll: new Phrases("scroll", "прокрути, пролистай, листай, промотай, проскролль", "cuộn, kéo, lướt"),
};

/**
 * Commands that are known by one word, in any place, if the message has nothing else but {@link PADDING}.
 * The first that fits is taken.
 */
export const KEYWORDS = {
  help: new Phrases("help, ?, what can you do", "помощь, помоги, справка, что ты умеешь", "trợ giúp, hướng dẫn"),
  screenshot: new Phrases("screenshot, screen shot, snapshot, screencap, picture", "скриншот, скрин, снимок, заскринь", "chụp"),
  table: new Phrases("table", "таблицу, таблица", "bảng"),
  tabs: new Phrases("tabs", "вкладки, вкладок", "các tab, những tab, liệt kê tab, danh sách tab, xem tab, các thẻ, liệt kê thẻ"),
  flows: new Phrases("flows, run flow, run a flow", "сценарии, сценариев, запусти сценарий", "quy trình, luồng, chạy quy trình"),
  read: new Phrases("read, text, contents, content, say, what's on, what is on", "прочитай, прочти, читай, зачитай, текст, содержимое, написано", "đọc, nội dung"),
  back: new Phrases("back, go back", "назад, вернись", "quay lại, trở lại"),
  forward: new Phrases("go forward", "вперёд, вперед", "tiến tới"),
  reload: new Phrases("reload, refresh", "обнови, перезагрузи", "tải lại, làm mới"),
};

const THIS_PAGE = [
  "the, this, that, it, current, whole, entire, page, web page, webpage, tab, screen, here",
  "эту, этой, этот, эта, это, текущую, текущей, всю, всей, страницу, страницы, странице, страница, вкладку, вкладки, экран, экрана",
  "này, hiện tại, trang, trang web, web, cả, toàn bộ, màn hình",
];

export const PADDING = new Phrases(
  ...THIS_PAGE,
  "a, an, of, on, me, my, to, for, all, take, make, grab, get, give, capture, show, list, read, open, what, what's, which, is, are, does, do, i, have, currently, now, out",
  "сделай, сними, покажи, перечисли, выведи, прочитай, список, перейди, мне, мои, моих, все, всех, открытые, открытых, открыты, какие, что, у, меня, на, со, сейчас",
  "ảnh, hình, lại, của, liệt kê, danh sách, xem, hiện, hiển thị, đọc, lấy, cho, tôi, mình, các, những, tất cả, đang, mở, có, nào, trên",
);

export const POLITE = new Phrases(
  "please, pls, plz, kindly, can you, could you, would you, will you, now, just, also, then, ok, okay, hey, \\,",
  "пожалуйста, можешь, а, ну, теперь, давай, затем, потом, ещё",
  "hãy, vui lòng, làm ơn, xin, bạn, giúp tôi, giúp mình",
);

const COURTESY = ["please, pls, plz, \\,", "пожалуйста, плиз", "giúp tôi, giúp mình, giùm tôi, giùm mình"];

/** What may end a command, and is no part of a text to type. */
export const THANKS = new Phrases(...COURTESY, "\\, thanks, \\, thank you, \\, спасибо, nhé, nha").inLowerCase();

/** What may come between a verb and its object. */
export const INTERJECTION = new Phrases("\\, please \\,, \\,, :", ...COURTESY.slice(1)).inLowerCase();

/** What parts two commands in one message. */
export const AND = new Phrases("and, then, after that, \\,, ;", "и, а, затем, потом, после этого", "và, rồi, sau đó, xong");

const PLACES = ["in, into, inside, from, on, for, under", "в, во, из, на, по, с, со, у, для", "vào, ở, tại, trong, cho, lên, trên"];

/** What stands before a field in "type VALUE into FIELD". */
export const INTO = new Phrases("in, into, inside, from, for, under, as, to", "в, во, из, для, как", "vào, ở, tại, trong, cho, làm");

/** What stands before a value in "set FIELD to VALUE". */
export const IS = new Phrases("to, with, as, is, =, :, —, –, -, \\,", "на, как, значением, текстом, равным", "là, thành, bằng, với, sang").inLowerCase();

/** What gives a field a value with no verb, as in "City: Hue". "City is boring" must not. */
export const SIGN = new Phrases("=, :, —, –, -");

const KINDS = [
  "button, link, field, box, bar, input, area, text box, checkbox, check box, dropdown, drop-down, list, menu, option, radio, page",
  "кнопку, кнопке, кнопка, ссылку, ссылке, поле, поля, строку, строке, графу, графе, списке, списка, пункт, вариант",
  "галочку, галку, флажок, отметку, чекбокс, раздел, страницу",
  "nút, liên kết, ô, trường, mục, phần, khung, danh sách, trang",
];

/** What may stand before and after a control's name, as in "on the Save button". */
export const BEFORE_NAME = new Phrases(...PLACES, ...KINDS, "the, my, next to, напротив, возле");
export const AFTER_NAME = new Phrases(...KINDS, "for me, đi, cho tôi, cho mình").inLowerCase();

/** What may announce a value, as in "type the text hello". */
export const BEFORE_VALUE = new Phrases("the value, the text, the word, the words, значение, giá trị").inLowerCase();

/** A word that turns the meaning of a name round. */
export const OPPOSITE = new RegExp(
  "^(no|not|don|never|without|off|opt|stop|hide|block|mute|decline|(un|dis).+|не|нет|без|(отк|выкл|отпис|запре|скры).+" +
    "|không|đừng|hủy|huỷ|tắt|ngừng|chối|ẩn)$",
);

export const ON = new Phrases("on, yes, true, checked", "да, вкл", "có, bật");
export const OFF = new Phrases("off, no, false, unchecked", "нет, выкл", "không, tắt");

export const IT = new Phrases("the, this, it", "эту, её, ее, это", "này, đi");
/** A command with one of these is about a form, and not about a message. */
export const FORM = new Phrases("submit, form", "форму", "nộp, biểu mẫu, mẫu");
/** The name of any form's submit button, whatever that says. */
export const SUBMIT_BUTTON = new Phrases("submit, отправки").inLowerCase();
export const KEY_WORD = new Phrases("the, key, клавишу, phím");

/** The keys that can be pressed by name. So can combinations, such as Ctrl+A. */
export const KEYS = {
  Enter: new Phrases("enter, return, энтер, ентер, ввод"),
  Tab: new Phrases("tab, таб"),
  Escape: new Phrases("esc, escape"),
  Space: new Phrases("space, spacebar, пробел"),
  Backspace: new Phrases("backspace"),
  Delete: new Phrases("delete, del"),
  PageUp: new Phrases("pageup, page up"),
  PageDown: new Phrases("pagedown, page down"),
  ArrowUp: new Phrases("arrowup, arrow up, up arrow"),
  ArrowDown: new Phrases("arrowdown, arrow down, down arrow"),
  ArrowLeft: new Phrases("arrowleft, arrow left, left arrow"),
  ArrowRight: new Phrases("arrowright, arrow right, right arrow"),
};

/** The first that is in a command counts. */
export const SCROLLING = {
  top: new Phrases("top, beginning, start", "начало, самый верх", "đầu, trên cùng"),
  bottom: new Phrases("bottom, end", "конец, конца, самый низ", "cuối, dưới cùng"),
  up: new Phrases("up", "вверх, наверх, выше, повыше", "lên"),
  down: new Phrases("down", "вниз, ниже, пониже", "xuống, dưới"),
};

export const A_LITTLE = new Phrases(
  ...THIS_PAGE,
  "to, of, a, bit, little, more, some, further, all the way, very",
  "в, до, немного, чуть, чуть-чуть, ещё",
  "tới, đến, một, chút, tí, xíu, thêm, phía, đi",
);

export const NEW_TAB = new Phrases(
  "in a new tab, in new tab, in another tab, a new tab with",
  "в новой вкладке, в соседней вкладке, в отдельной вкладке",
  "trong tab mới, ở tab mới, bằng tab mới, trong thẻ mới, trong một tab mới",
);

export const BEFORE_ADDRESS = new Phrases(...PLACES, "the, site, website, page, link", "к, мне, сайт, страницу, адрес, адресу, ссылку, ссылке", "trang, web");

/** The places that a search can be limited to. */
export const SCOPES = {
  documents: new Phrases("documents, document, files, file", "документах, документе, файлах, файле", "tài liệu, tệp"),
  page: new Phrases("this page, the page, this tab, this site", "странице, этой странице", "trang này"),
  tabs: new Phrases("tabs, tab", "вкладках, вкладкам, вкладок, вкладке", "tab, thẻ"),
};

export const AROUND_SCOPE = new Phrases(
  ...PLACES,
  "my, the, all, open, of, across, through, among, about",
  "моих, моим, открытых, открытым, всех, среди, про",
  "các, những, của tôi, của mình, đang mở",
);

export const QUESTION_START = new Phrases(
  "what, what's, which, who, whom, whose, when, where, where's, why, how, is, are, was, were, does, did, do i, do we, can i, should i, tell me, summarize, summarise",
  "что, кто, когда, где, куда, откуда, почему, зачем, как, какой, какая, какое, какие, каком, сколько, чем, чей, в какой, на какой, во сколько, расскажи",
  "ai, tại sao, vì sao, khi nào, bao giờ, làm sao, có phải",
);

/** Vietnamese puts its question word where the answer would stand, and Russian "ли" comes second. */
export const QUESTION_WORD = new Phrases("ли", "gì, nào, đâu, bao nhiêu, bao lâu, bao xa, mấy, ra sao");

export const WITH = new Phrases("with, с, со, với, \\,");
