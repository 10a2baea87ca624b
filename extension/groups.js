// The tab groups that the app has asked for. Chrome saves every group to the bookmarks bar and keeps it there
// after its tabs have closed, so each is dissolved instead. Their ids outlive a restart of the worker.

/** @typedef {Record<string, string>} Titles the title that each group was given, by its id */

/** @returns {Promise<Titles>} */
async function ownGroups() {
  const stored = await chrome.storage.session.get();
  const groups = Object.entries(stored).filter(([key]) => key.startsWith("group "));
  return Object.fromEntries(groups.map(([key, title]) => [key.slice("group ".length), String(title)]));
}

/**
 * Puts a tab into our group of that title in its window, and makes the group if there is none.
 * @param {number} tabId
 * @param {{title: string, color: `${chrome.tabGroups.Color}`}} look
 */
export async function joinGroup(tabId, look) {
  const { windowId } = await chrome.tabs.get(tabId);
  const titles = await ownGroups();
  const existing = (await chrome.tabGroups.query({ windowId })).find(({ id }) => titles[id] === look.title);
  if (existing) {
    await chrome.tabs.group({ tabIds: tabId, groupId: existing.id });
    return;
  }
  const id = await chrome.tabs.group({ tabIds: tabId, createProperties: { windowId } });
  await chrome.storage.session.set({ [`group ${id}`]: look.title });
  await chrome.tabGroups.update(id, look);
}

/**
 * Takes the tabs out of our groups. The tabs stay open.
 * @param {string} [title] only the groups that were given this one
 */
export async function dissolveGroups(title) {
  for (const [id, given] of Object.entries(await ownGroups())) {
    if (title === undefined || title === given) {
      await ungroup(await chrome.tabs.query({ groupId: Number(id) }));
      await chrome.storage.session.remove(`group ${id}`);
    }
  }
}

/**
 * Closes a tab. If it is in one of our groups it leaves that first, since it may be the last.
 * @param {number} tabId
 */
export async function closeTab(tabId) {
  const tab = await chrome.tabs.get(tabId);
  if (tab.groupId in (await ownGroups())) {
    await ungroup([tab]);
  }
  await chrome.tabs.remove(tabId);
}

/** @param {chrome.tabs.Tab[]} tabs */
async function ungroup(tabs) {
  // A tab may close meanwhile.
  await Promise.allSettled(tabs.map(({ id = 0 }) => chrome.tabs.ungroup(id)));
}
