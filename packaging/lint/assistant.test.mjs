import assert from "node:assert/strict";
import test from "node:test";
import { EXAMPLES, flowCall, parse } from "../../assets/assistant/commands.js";
import { addressOf, searchAddress } from "../../assets/assistant/sites.js";
import { controlsNamed } from "../../assets/assistant/targets.js";

test("each row of the help is one command in three languages", () => {
  const verbs = ["open", "search", "read", "screenshot", "click", "type", "click", "back", "tabs", "ask", "flows", "flow"];
  assert.deepEqual(EXAMPLES.map((row) => row.map((text) => parse(text).verb)), verbs.map((verb) => [verb, verb, verb]));
});

test("what is opened", () => {
  for (const [message, address] of Object.entries({
    "открой Яндекс": "https://ya.ru",
    "ОТКРОЙ, пожалуйста, сайт Яндекс.": "https://ya.ru",
    "перейди на Википедию": "https://ru.wikipedia.org",
    "перейди по ссылке пример.рф/Путь": "пример.рф/Путь",
    "Please go to the GitHub website!": "https://github.com",
    "could you open\u00a0 Gmail, please?": "https://mail.google.com",
    "visit example.com/A?b=C#d": "example.com/A?b=C#d",
    "open localhost:3000": "localhost:3000",
    "open nas:5000/files": "nas:5000/files",
    'open "http://127.0.0.1:8080/a b"': "http://127.0.0.1:8080/a b",
    "https://example.com/": "https://example.com/",
    ["Mở trang Tuổi Trẻ".normalize("NFD")]: "https://tuoitre.vn",
    "mo youtube": "https://www.youtube.com",
    "open tea & cake #1": searchAddress("tea & cake #1"),
    "open node.js tutorial": searchAddress("node.js tutorial"),
    "open constructor": searchAddress("constructor"),
  })) {
    assert.deepEqual([parse(message).verb, addressOf(parse(message).what)], ["open", address], message);
  }
});

test("what is typed, and where", () => {
  for (const [message, what, into] of [
    ["type Hello, world!", "Hello, world!"],
    ['type "I live in Paris"', "I live in Paris"],
    ["type rain in Spain into Search in mail", "rain in Spain", "Search in mail"],
    ['type "a" into "Sign in name"', "a", '"Sign in name"'],
    ["введи дом в Твери в поле Поиск", "дом в Твери", "поле Поиск"],
    ["gõ  Hà  Nội vào ô Tìm kiếm", "Hà  Nội", "ô Tìm kiếm"],
  ]) {
    assert.deepEqual({ into: undefined, ...parse(message) }, { verb: "type", what, into }, message);
  }
});

test("what is no command does nothing", () => {
  for (const message of ["go home", "opening hours", "open", "don't open YouTube", "открытка маме"]) assert.equal(parse(message).verb, "unknown", message);
});

test("a flow's values", () => {
  assert.deepEqual(flowCall(parse('run flow Order tea with kind=green tea, note="a=b c" n=2').what), {
    name: "Order tea",
    values: [["kind", "green tea"], ["note", "a=b c"], ["n", "2"]],
  });
});

test("the closest name wins", () => {
  const outline = ['link "Sign in help"', 'button "Sign in"', 'button "Bán"', 'button "Bạn"', 'searchbox "Search \\"all\\""', 'button "Search"']
    .map((line, i) => `  - ${line} [ref=ref_${i}]`).join("\n");
  const refs = (said, fieldsOnly = false) => controlsNamed(outline, said, fieldsOnly).map(({ ref }) => ref).join();
  assert.deepEqual([refs("sign in"), refs("nút bạn"), refs("ban"), refs("the search box", true), refs('""')], ["ref_1", "ref_3", "ref_2,ref_3", "ref_4", ""]);
});
