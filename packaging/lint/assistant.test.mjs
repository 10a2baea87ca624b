import assert from "node:assert/strict";
import test from "node:test";
import { controlsOf } from "../../assets/assistant/commands/controls.js";
import { EXAMPLES } from "../../assets/assistant/commands/examples.js";
import { flowCall } from "../../assets/assistant/commands/flows.js";
import { plainIntent, questionIntent } from "../../assets/assistant/commands/parse.js";
import { firstStep } from "../../assets/assistant/commands/clauses.js";
import { tokensOf } from "../../assets/assistant/commands/text.js";

const intentOf = (message) => plainIntent(tokensOf(message)) ?? questionIntent(tokensOf(message));
const pageOf = (...lines) => ({ controls: controlsOf(lines.map((line, i) => line.replace(/^( *)(.*?)( \[\w+\])?$/, `$1- $2 [ref=ref_${i}]$3`)).join("\n")) });

/** Returns what a message does on a page. A question to the user begins with "?", and lists the offers. */
function steps(message, page) {
  const told = (action) => [action.do, action.control?.name, action.text ?? action.on ?? action.key ?? action.way].filter((part) => part !== undefined).join(" ");
  const done = [];
  for (let step = { rest: tokensOf(message) }; step.rest.length > 0; ) {
    step = firstStep(step.rest, page, step.verb);
    if (!step.reading.sure) return [...done, `?${step.reading.actions.map(told).join(" or ")}`].join("; ");
    done.push(told(step.reading.actions[0]));
  }
  return done.join("; ");
}

function checkSteps(page, wanted) {
  assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((message) => [message, steps(message, page)])), wanted);
}

const form = pageOf(
  'textbox "Email"', 'textbox "Фамилия"', 'textbox "Имя"', 'textbox "First name"', 'textbox "Last name"', 'textbox "City"', 'textbox "Notes"',
  'combobox "Size"', '  option "Small"', '  option "Large"', 'checkbox "Tea"', 'checkbox "Coffee"', 'checkbox "Do not send offers"',
  'group "Payment"', '  radio "Cash"', '  radio "Card"', 'button "Unsubscribe"', 'button "Delete"', 'button "Save and close"', 'button "Close account"',
  'textbox "Password" [secret]', 'textbox "Make and model"', 'button "Send"', 'button "+1"', 'button "Mark as read"', 'checkbox "Unsubscribe me from the weekly letter"', 'button "Bán"', 'button "Bạn"',
);

test("a value goes to the field that is named, wherever that stands", () => {
  checkSteps(form, {
    "введи в поле Фамилия Петров": "fill Фамилия Петров",
    "введи фамилию Петров": "fill Фамилия Петров",
    "впиши Анна в поле имени": "fill Имя Анна",
    "type in the Email field a@example.com": "fill Email a@example.com",
    "fill City with Hue": "fill City Hue",
    "set City to St. Louis, please": "fill City St. Louis",
    "in the City field, type Hue": "fill City Hue",
    "type rain in Spain into Notes": "fill Notes rain in Spain",
    "type City lights into Notes": "fill Notes City lights",
    'type "Ann" into "First name".': "fill First name Ann",
    "gõ  Hà  Nội vào ô City": "fill City Hà  Nội",
    "fill Notes with salt and pepper": "fill Notes salt and pepper",
    "điền vào ô City Thành phố Huế": "fill City Thành phố Huế",
    "nhap notes Le Thi Nha": "fill Notes Le Thi Nha",
    "введи в поле Notes Как дела": "fill Notes Как дела",
    "set Notes to Thank you": "fill Notes Thank you",
    "type please call into Notes": "fill Notes please call",
    "type read and write into Notes": "fill Notes read and write",
    "city: Hue": "fill City Hue",
    "введи в поле Notes На завтра": "fill Notes На завтра",
    "type the text hello in Notes": "fill Notes hello",
    "fill in make and model with Trek 3": "fill Make and model Trek 3",
    "go to the bottom of the page": "scroll bottom",
    "clear Notes": "fill Notes ",
    "set size to large": "select Size Large",
    "select Small": "select Size Small",
    "set payment to cash": "check Cash true",
    "set Tea to off": "check Tea false",
  });
});

test("two commands in one message", () => {
  checkSteps(form, {
    "type Hue into City and press Enter": "fill City Hue; key Enter",
    "fill City with Hue and press Enter": "fill City Hue; key Enter",
    "fill First name with Ann and City with Hue, then submit": "fill First name Ann; fill City Hue; click Send",
    "enter email ann@x.com and password hunter2 and press Enter": "fill Email ann@x.com; fill Password hunter2; key Enter",
    "введи имя Анна и фамилию Петрова": "fill Имя Анна; fill Фамилия Петрова",
    "type hi in Notes and send it": "fill Notes hi; click Send",
    "mark as read, then press Enter in City": "click Mark as read; key Enter",
    "check Tea and Coffee": "check Tea true; check Coffee true",
    "click Save and close": "click Save and close",
    "scroll to the bottom and click Delete": "scroll bottom; click Delete",
  });
});

test("a command that is not sure asks", () => {
  checkSteps(form, {
    "click Subscribe": "?",
    "click Close": "?click Save and close or click Close account",
    "click account": "?click Close account",
    "click Enter": "?",
    "press Delete": "?key Delete or click Delete",
    "bấm ban": "?click Bán or click Bạn",
    "type Ann into name": "?fill First name Ann or fill Last name Ann",
    "type City lights into Headline": "?fill City lights into Headline",
    "type 90210 into Zip": "?",
    "type Ann into Nickname and Hue into City": "?fill City Ann into Nickname and Hue",
    "set Size to Huge": "?select Size Small or select Size Large",
    "uncheck send offers": "?check Do not send offers false",
    "fill Notes with call Bob and open the door": "?fill Notes call Bob or fill Notes call Bob and open the door",
    "don't click Delete": "?",
    Delete: "?click Delete",
    "fill Notes with bread and tea": "?fill Notes bread or fill Notes bread and tea",
    "set password to hunter2 and log in": "?fill Password hunter2 or fill Password hunter2 and log in",
    "enter email address ann@x.com": "?fill Email address ann@x.com",
    "change my password now": "?fill Password now",
    "type in the Notes field to be done": "?fill Notes be done or fill Notes to be done",
    "turn on the weekly letter": "?check Unsubscribe me from the weekly letter true",
    "click Submit": "?",
    "click -1": "?click +1",
    "put it in Notes": "?fill Notes it",
    "fill Notes with SAVE10 and pay": "?fill Notes SAVE10 or fill Notes SAVE10 and pay",
    "enter email ann@x.com password hunter2": "?fill Email ann@x.com password hunter2",
    "City is boring": "?fill City boring",
  });
  checkSteps(form, { "click Delete": "click Delete", "press the Delete key": "key Delete", "bấm bạn": "click Bạn" });
});

test("a text with no field goes only to the field just clicked, or to the only one", () => {
  const two = pageOf('textbox "To"', 'textbox "Subject"');
  assert.equal(steps("type hello", two), "?fill To hello or fill Subject hello");
  assert.equal(steps("type hello", { ...two, field: { control: two.controls[1], clicked: true } }), "fill Subject hello");
  assert.equal(steps("type hello", pageOf('button "Go"')), "?");
  checkSteps(pageOf('searchbox "Search"'), { "type Hello, world!": "fill Search Hello, world!", "type hi into Comments": "?", "change language": "?fill Search language", send: "?submit" });
});

test("what is opened", () => {
  for (const [message, url] of Object.entries({
    "открой Яндекс": "https://ya.ru",
    "ОТКРОЙ, пожалуйста, сайт Яндекс.": "https://ya.ru",
    "перейди на Википедию": "https://ru.wikipedia.org",
    "перейди по ссылке пример.рф/Путь": "пример.рф/Путь",
    "Please go to the GitHub website!": "https://github.com",
    "could you open\u00a0 Gmail, please?": "https://mail.google.com",
    "visit example.com/A?b=C#d": "example.com/A?b=C#d",
    "open localhost:3000": "localhost:3000",
    "open nas:5000/files": "nas:5000/files",
    "open https://example.com/a,b in a new tab": "https://example.com/a,b",
    "https://example.com/": "https://example.com/",
    ["Mở trang Tuổi Trẻ".normalize("NFD")]: "https://tuoitre.vn",
    "mo youtube": "https://www.youtube.com",
  })) {
    assert.deepEqual(intentOf(message), { do: "open", url }, message);
  }
});

test("commands that need no look at the page", () => {
  for (const [message, intent] of Object.entries({
    "read this": { do: "read" },
    "read example.com": { do: "read", url: "example.com" },
    "сделай скриншот этой страницы": { do: "screenshot" },
    "find winter tyres in my tabs": { do: "find", text: "winter tyres", scope: "tabs" },
    "search my documents for rent": { do: "find", text: "rent", scope: "documents" },
    "search for guitar tabs": { do: "lookUp", text: "guitar tabs" },
    "find invoice on this page": { do: "find", text: "invoice", scope: "page" },
    "what's the rent?": { do: "ask", text: "what's the rent?" },
    "when does the shop open": { do: "ask", text: "when does the shop open" },
    "vé tàu giá bao nhiêu": { do: "ask", text: "vé tàu giá bao nhiêu" },
  })) {
    assert.deepEqual(intentOf(message), intent, message);
  }
  for (const message of ["go home", "opening hours", "open", "don't open YouTube", "открытка маме", "open node.js tutorial", "open constructor", "read my mail", "click Back", "type text", "press Tab", "forward this", "open invoice.pdf"]) {
    assert.equal(intentOf(message), undefined, message);
  }
});

test("each row of the help is one command in three languages", () => {
  const names = ["Sign in", "Войти", "Đăng nhập"].map((name) => `button "${name}"`);
  const fields = ["Search", "Поиск", "Tìm kiếm"].map((name) => `textbox "${name}"`);
  const lists = [["City", "Hue"], ["Город", "Тверь"], ["Thành phố", "Huế"]].flatMap(([name, option]) => [`combobox "${name}"`, `  option "${option}"`]);
  const boxes = ["Remember me", "Запомнить меня", "Ghi nhớ"].map((name) => `checkbox "${name}"`);
  const page = pageOf(...names, ...fields, ...lists, ...boxes);
  const kinds = "open find read table screenshot click fill select check submit scroll back tabs find flows flow".split(" ");
  const kindOf = (text) => intentOf(text)?.do.replace("lookUp", "find") ?? steps(text, page).split(" ")[0];
  assert.deepEqual(EXAMPLES.slice(0, -1).map((row) => row.map(kindOf)), kinds.map((kind) => [kind, kind, kind]));
});

test("a flow's values", () => {
  assert.deepEqual(flowCall(intentOf('run flow Order tea with kind=green tea, note="a=b c" and n=2').text), {
    name: "Order tea",
    values: { kind: "green tea", note: "a=b c", n: "2" },
  });
  assert.deepEqual(flowCall("Greet with name=Ann and city=Hue").values, { name: "Ann", city: "Hue" });
});
