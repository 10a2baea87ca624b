// What a page says about itself in its head.

const METADATA_LIMIT = 300;

/**
 * The content of the first of some meta tags that has any.
 * @param {string[]} names
 */
function metaContent(...names) {
  for (const name of names) {
    const content = document.querySelector(`meta[name="${name}"], meta[property="${name}"]`)?.getAttribute("content");
    if (content) {
      return content.slice(0, METADATA_LIMIT);
    }
  }
  return "";
}

export function metadata() {
  return {
    description: metaContent("description", "og:description"),
    author: metaContent("author", "article:author"),
    keywords: metaContent("keywords"),
    published: metaContent("article:published_time", "date"),
    siteName: metaContent("og:site_name"),
    lang: (document.documentElement.getAttribute("lang") ?? "").slice(0, 20),
  };
}
