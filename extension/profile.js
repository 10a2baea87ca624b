/** @type {Promise<string> | undefined} */
let id;

/** @returns {Promise<string>} */
async function storedId() {
  const stored = await chrome.storage.local.get("profile");
  if (typeof stored.profile === "string") return stored.profile;
  const fresh = crypto.randomUUID();
  await chrome.storage.local.set({ profile: fresh });
  return fresh;
}

/** @returns {string} */
function browserName() {
  /** @type {{brand: string}[]} */
  const brands = /** @type {any} */ (navigator).userAgentData?.brands ?? [];
  const own = brands.find(({ brand }) => brand !== "Chromium" && !/not.*a.*brand/i.test(brand));
  return own?.brand.replace(/^(Google|Microsoft) /, "") ?? "Chromium";
}

/**
 * Names this browser profile: by a random id, and by the label that the user gave it in the popup.
 * @returns {Promise<{profile: string, label: string, browser: string}>}
 */
export async function profile() {
  id ??= storedId();
  const { label } = await chrome.storage.local.get("label");
  return { profile: await id, label: String(label ?? ""), browser: browserName() };
}
