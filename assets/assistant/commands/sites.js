// Turns what follows "open" into an address.
import { folded, wordsOf } from "./text.js";

/** Each address, with the names that it goes by. It is the one that the site does not redirect from, which would ask again. */
const SITES = {
  "www.google.com": "google, гугл",
  "mail.google.com": "gmail, google mail, джимейл",
  "www.google.com/maps": "google maps, maps, гугл карты, bản đồ",
  "drive.google.com": "google drive, гугл диск",
  "calendar.google.com": "google calendar, гугл календарь",
  "translate.google.com": "google translate, гугл переводчик, google dịch",
  "www.youtube.com": "youtube, ютуб, ютьюб",
  "www.wikipedia.org": "wikipedia, wiki",
  "ru.wikipedia.org": "википедия, википедию, вики",
  "github.com": "github, гитхаб",
  "stackoverflow.com": "stack overflow",
  "news.ycombinator.com": "hacker news",
  "www.reddit.com": "reddit, реддит",
  "x.com": "x, twitter, твиттер",
  "www.facebook.com": "facebook, фейсбук",
  "www.instagram.com": "instagram, инстаграм",
  "www.linkedin.com": "linkedin",
  "www.tiktok.com": "tiktok, тикток",
  "web.telegram.org": "telegram, телеграм",
  "web.whatsapp.com": "whatsapp, ватсап",
  "outlook.live.com": "outlook",
  "www.amazon.com": "amazon, амазон",
  "www.netflix.com": "netflix",
  "www.bing.com": "bing",
  "duckduckgo.com": "duckduckgo",
  "ya.ru": "yandex, яндекс",
  "mail.yandex.ru": "yandex mail, яндекс почта, яндекс почту",
  "yandex.ru/maps": "yandex maps, яндекс карты",
  "vk.com": "vk, вк, вконтакте",
  "habr.com": "habr, хабр",
  "www.avito.ru": "avito, авито",
  "www.ozon.ru": "ozon, озон",
  "www.wildberries.ru": "wildberries, вайлдберриз",
  "www.gosuslugi.ru": "gosuslugi, госуслуги",
  "www.kinopoisk.ru": "kinopoisk, кинопоиск",
  "chat.zalo.me": "zalo",
  "vnexpress.net": "vnexpress",
  "tuoitre.vn": "tuổi trẻ, báo tuổi trẻ",
  "dantri.com.vn": "dân trí, báo dân trí",
  "shopee.vn": "shopee",
  "tiki.vn": "tiki",
};

/** A scheme that the gate should judge, a host with a port, or a host with a dot and a top-level domain or a last number. */
const ADDRESS = /^(?:[a-z][a-z\d+.-]*:\S|(?:localhost|\[[\da-f:]+\]|\d+(?:\.\d+){3}|[\p{L}\p{N}.-]+\.(?:\p{L}{2,}|xn--[\w-]+))(?::\d+)?(?:[/?#]|$))/iu;

/** A name such as invoice.pdf is rather a link of the page than a host. */
const FILE_NAME = /^[^/:]+\.(pdf|docx?|xlsx?|pptx?|csv|txt|md|zip|png|jpe?g|gif|svg|html?|json|xml|ya?ml|js|ts|py|go|rs|sh)$/i;

/** @param {string} name */
const key = (name) => folded(wordsOf(name).join(""));

/** @param {string} words */
export const searchAddress = (words) => `https://www.google.com/search?q=${encodeURIComponent(words.toWellFormed())}`;

/**
 * Returns an address as it is, and a well-known site's by its name. For anything else it returns nothing.
 * @param {string} text
 */
export function addressOf(text) {
  const name = text.replace(/(?<![.!?])[.!?]+$/, "");
  if (ADDRESS.test(name) && !/\s/.test(name) && !FILE_NAME.test(name)) {
    return name;
  }
  const wanted = key(name.replace(/\s(?:web)?site$/i, ""));
  const known = Object.entries(SITES).find(([, names]) => names.split(",").some((other) => key(other) === wanted));
  return known && `https://${known[0]}`;
}
