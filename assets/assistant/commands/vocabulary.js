// The words that direct commands are made of, in English, Russian and Vietnamese. Names come from the page.
import { Phrases } from "./phrases.js";

/** The verbs that a command begins with. Of those that fit, the longest counts, and then the first. */
export const VERBS = {
  open: new Phrases(
    "open, open up, go to, goto, go, visit, navigate to, load, take me to, follow",
    "открой, открыть, посети, перейди, перейти, зайди",
    "mở, truy cập, vào, đi tới, đi đến",
  ),
  flow: new Phrases("run, run flow, run the flow, run my flow", "запусти, выполни, запусти сценарий, выполни сценарий", "chạy, chạy quy trình, chạy luồng"),
  search: new Phrases("search the web, search the web for, google", "загугли, найди в интернете", "tìm trên mạng, tìm trên google"),
  find: new Phrases("search, search for, look up, look for, find, ask", "найди, поищи, найти, ищи", "tìm, tìm kiếm, tra"),
  set: new Phrases(
    "type, enter, write, put, input, insert, fill, fill in, fill out, set, change, update",
    "введи, ввести, напиши, впиши, запиши, набери, напечатай, вбей, вставь, заполни, укажи, поставь, установи, задай",
    "поменяй, измени, смени, замени",
    "nhập, gõ, điền, viết, ghi, đặt, đổi, sửa, thay",
  ),
  /** A click is never a key. A press may be either. */
  click: new Phrases("click, tap", "кликни, щёлкни, щелкни, ткни, тыкни", "nhấp, nhấp chuột, kích"),
  press: new Phrases("press, hit, push", "нажми, жми, нажать", "nhấn, bấm, ấn"),
  select: new Phrases("select, choose, pick", "выбери, выбрать", "chọn, lựa chọn"),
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
  forward: new Phrases("forward, go forward", "вперёд, вперед", "tiến tới"),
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

export const THANKS = new Phrases(
  "please, pls, plz, thanks, thank you, for me, \\,",
  "пожалуйста, плиз, спасибо",
  "giúp tôi, giúp mình, giùm tôi, giùm mình, cho tôi, cho mình, nhé, nha",
);

/** What parts two commands in one message. */
export const AND = new Phrases("and, then, after that, \\,, ;", "и, а, затем, потом, после этого", "và, rồi, sau đó, xong");

const PLACES = ["in, into, inside, from, on, for, under", "в, во, из, на, по, с, со, у, для", "vào, ở, tại, trong, cho, lên, trên"];

/** What stands before a field in "type VALUE into FIELD". */
export const INTO = new Phrases("in, into, inside, from, for, under, as, to", "в, во, из, для, как", "vào, ở, tại, trong, cho, làm");

/** What stands before a value in "set FIELD to VALUE". */
export const IS = new Phrases("to, with, as, is, =, :, —, –, -, \\,", "на, как, значением, текстом, равным", "là, thành, bằng, với, sang");

/** What gives a field a value with no verb, as in "City: Hue". "City is boring" must not. */
export const SIGN = new Phrases("=, :, —, –, -");

/** What may stand around a control's name, such as "on the … button". */
export const AROUND_NAME = new Phrases(
  ...PLACES,
  "the, my, button, link, field, box, bar, input, area, text box, checkbox, check box, dropdown, drop-down, list, menu, option, radio, page, next to",
  "кнопку, кнопке, кнопка, ссылку, ссылке, поле, поля, строку, строке, графу, графе, списке, списка, пункт, вариант, галочку, галку, флажок, отметку, чекбокс, раздел, страницу, напротив, возле",
  "nút, liên kết, ô, trường, mục, phần, khung, danh sách, trang, link",
);

export const NEGATION = new Phrases("no, not, don't, never, without", "не, нет, без", "không, đừng");
export const ON = new Phrases("on, yes, true, checked", "да, вкл", "có, bật");
export const OFF = new Phrases("off, no, false, unchecked", "нет, выкл", "không, tắt");

export const THE_FORM = new Phrases("the, this, it, form", "форму, эту, её, ее", "form, biểu mẫu, mẫu, này, đi");
/** The name of any form's submit button, whatever that says. */
export const SUBMIT_BUTTON = new Phrases("submit, отправки");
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
  tabs: new Phrases("tabs, tab", "вкладках, вкладкам, вкладок, вкладке", "tab, thẻ"),
  documents: new Phrases("documents, document, files, file", "документах, документе, файлах, файле", "tài liệu, tệp"),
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
