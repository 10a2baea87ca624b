// The token is kept in this origin's storage, which all the assistant's tabs share.
const TOKEN = "tabwarden assistant token";

export class Unpaired extends Error {}

export const storedToken = () => localStorage.getItem(TOKEN) ?? "";

const headers = () => ({ Authorization: `Bearer ${storedToken()}`, "Content-Type": "application/json" });

let refusal = "";

/** Trades the code in the address, if there is one, for the token. */
async function spendCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return;
  history.replaceState(null, "", location.pathname);
  const response = await fetch("/assistant/pair", { method: "POST", headers: headers(), body: JSON.stringify({ code }) });
  refusal = response.ok ? "" : await response.text();
  if (response.ok) localStorage.setItem(TOKEN, (await response.json()).token);
}

/**
 * Pairs the page if it can, and returns the user's settings. It throws {@link Unpaired} if the page has no valid token.
 * @returns {Promise<{ model: string, host: string, theme: string }>}
 */
export async function pairedSettings() {
  // Two tabs that paired at once would each end the other's token.
  return await navigator.locks.request(TOKEN, async () => {
    await spendCode();
    const response = await fetch("/assistant/settings", { headers: headers() });
    if (response.status === 401) throw new Unpaired(refusal || (storedToken() && "This browser is no longer connected."));
    if (!response.ok) throw new Unpaired(await response.text());
    return response.json();
  });
}
