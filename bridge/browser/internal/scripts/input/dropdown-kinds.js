// What a custom dropdown offers and holds at this moment, read from the markup of each kind.

import { isDisabled, takesText } from "../aria/states.js";
import { queryDeep, rootOf } from "../dom/tree.js";
import { comboboxOf, libraryDropdownOf } from "../dom/widgets.js";

/**
 * An option that is offered, or one that is chosen.
 * @typedef {object} Choice
 * @property {Element} element
 * @property {string} [value]
 * @property {boolean} [disabled]
 * @property {boolean} [caption] set if it is the text of the control, which may say more than the choice
 * @property {Element | null} [remover] for a chosen one, what a click takes it away by
 */

/**
 * @typedef {object} Dropdown
 * @property {Element} opener what a click opens it by
 * @property {boolean} open
 * @property {boolean} multiple
 * @property {boolean} loading
 * @property {Choice[]} options
 * @property {Choice[]} chosen
 * @property {Element | null} search the field that filters the options
 * @property {boolean} [permanent] set for a list that is always open
 * @property {boolean} [chosenOnlyInList] set if it must be open to tell what is chosen
 */

const SELECTED = '[aria-selected="true"], [aria-checked="true"]';
const SEARCH_IN_POPUP = 'input[type="search"], input[role="searchbox"], input[aria-autocomplete]:focus';

/** @param {Element} element */
export function isShown(element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/**
 * @param {Element | null | undefined} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return [...(parent?.querySelectorAll(selector) ?? [])];
}

/**
 * @param {Element | null | undefined} parent
 * @param {string} selector
 */
function firstShown(parent, selector) {
  return all(parent, selector).find(isShown) ?? null;
}

/**
 * @param {Element} element
 * @returns {Choice}
 */
function optionOf(element) {
  const value = element.getAttribute("data-value") ?? undefined;
  return { element, value, disabled: isDisabled(element) || element.matches(".disabled") };
}

/**
 * A chosen option that another click takes away.
 * @param {Element} element
 */
function toggleOf(element) {
  return { ...optionOf(element), remover: element };
}

/**
 * The elements that some controls name as their popups.
 * @param {Element[]} controls
 */
function popupsOf(...controls) {
  return controls.flatMap((control) => {
    const ids = `${control.getAttribute("aria-controls")} ${control.getAttribute("aria-owns")}`.split(" ");
    return ids.flatMap((id) => rootOf(control).getElementById(id) ?? []);
  });
}

/**
 * Select2 puts its list, in a second container, at the end of the page. Only one is open at a time.
 * @param {Element} container
 * @returns {Dropdown}
 */
function select2(container) {
  const box = container.matches(".select2") ? container : (queryDeep(".select2.select2-container--open")[0] ?? container);
  const select = box.previousElementSibling instanceof HTMLSelectElement ? box.previousElementSibling : null;
  const open = box.matches(".select2-container--open");
  const list = open ? queryDeep(".select2-dropdown")[0] : null;
  const inlineSearch = box.querySelector(".select2-search__field");
  const chips = all(box, ".select2-selection__choice");

  /** @param {HTMLOptionElement} option */
  function chosenOf(option) {
    const chip = chips.find((element) => element.getAttribute("title") === (option.title || option.text));
    const remover = chip?.querySelector(".select2-selection__choice__remove");
    return { element: option, value: option.value, remover: remover ?? firstShown(box, ".select2-selection__clear") };
  }

  /** @param {Element} element */
  function offered(element) {
    const native = [...(select?.options ?? [])].find((option) => option.text === element.textContent);
    return { ...optionOf(element), value: native?.value };
  }

  const items = '.select2-results__option:not([role="group"], .select2-results__message, .loading-results)';
  return {
    opener: inlineSearch ?? box.querySelector(".select2-selection") ?? box,
    open,
    multiple: select?.multiple ?? false,
    loading: firstShown(list, ".loading-results") !== null,
    options: all(list, `${items}:not(.select2-results__option--load-more)`).map(offered),
    chosen: [...(select?.selectedOptions ?? [])].filter((option) => option.value).map(chosenOf),
    search: inlineSearch ?? firstShown(list, ".select2-search__field"),
  };
}

/**
 * Fomantic shows what is chosen as labels or as a text. Applications such as Gitea tick the items instead.
 * @param {Element} box
 * @returns {Dropdown}
 */
function fomantic(box) {
  const items = all(box, ".menu .item");
  const labels = all(box, ":scope > .ui.label[data-value]").map((element) => {
    return { ...optionOf(element), remover: element.querySelector(".delete.icon") };
  });
  const ticked = items.filter((item) => item.matches(".checked")).map(toggleOf);
  const clear = firstShown(box, ":scope > .remove.icon, :scope > .clear.icon");
  const active = items.filter((item) => item.matches('.active:not([data-value=""])'));
  // The chosen item may be missing from a menu that is loaded from the server.
  const single = active.length ? active : all(box, ":scope.selection > .text:not(.default, :empty)");
  const ticksItems = box.querySelector(".item > .item-check-mark") !== null || ticked.length > 0;
  const ownSearch = firstShown(box, ":scope > input.search");
  let chosen = box.matches(".multiple") ? labels : single.map((element) => ({ ...optionOf(element), remover: clear }));
  if (ticksItems) {
    chosen = ticked;
  }
  return {
    opener: ownSearch ?? firstShown(box, ":scope > .dropdown.icon:not(.clear)") ?? box,
    open: box.matches(".active"),
    multiple: box.matches(".multiple") || ticksItems,
    loading: box.matches(".loading"),
    options: box.matches(".active") ? items.filter(isShown).map(optionOf) : [],
    chosen,
    search: ownSearch ?? firstShown(box, ".menu .search input"),
    chosenOnlyInList: ticksItems,
  };
}

/**
 * React Select's class names are generated, but end with the name of the part.
 * @param {Element} box
 * @returns {Dropdown}
 */
function reactSelect(box) {
  const input = box.querySelector('[role="combobox"]') ?? box;
  const [list] = popupsOf(input);
  const indicators = all(box, '[class*="indicatorContainer"]');
  const chips = all(box, '[class*="multiValue"]').map((element) => ({ element, remover: element.lastElementChild }));
  const clear = indicators.length > 1 ? indicators[0] : null;
  const single = all(box, '[class*="singleValue"]').map((element) => ({ element, remover: clear }));
  // The last indicator is the arrow. If the page has taken that away, it is the cross that clears the value.
  const arrow = indicators.length > 1 || !(chips.length || single.length) ? indicators.at(-1) : null;
  const isSearchable = input.ariaReadOnly !== "true";
  return {
    opener: arrow ?? (isSearchable ? input : (box.querySelector('[class*="-control"]') ?? box)),
    open: input.ariaExpanded === "true",
    multiple: chips.length > 0 || list?.ariaMultiSelectable === "true",
    loading: box.querySelector('[class*="loadingIndicator"]') !== null,
    options: all(list, '[id*="-option-"]').map(optionOf),
    chosen: [...chips, ...single],
    search: isSearchable ? input : null,
  };
}

/**
 * A combobox or a listbox as the ARIA Authoring Practices describe them.
 * @param {Element} control
 * @param {Set<Element>} otherLists the lists that were shown before it was touched
 * @returns {Dropdown}
 */
function ariaDropdown(control, otherLists) {
  const box = comboboxOf(control) ?? control;
  const permanent = box.matches('[role="listbox"]');
  const named = popupsOf(control, box);
  const list = permanent ? box : (named.length ? named : likelyLists(box, otherLists)).find(isShown);
  const open = list !== undefined && (permanent || box.ariaExpanded !== "false");
  const items = all(list, '[role="option"], [role="treeitem"]').filter(isShown);
  const multiple = Boolean(list?.matches('[aria-multiselectable="true"], :has([aria-multiselectable="true"])'));
  const selected = items.filter((item) => item.matches(SELECTED));
  const isEditable = takesText(control) && control.matches(":read-write");
  return {
    opener: control,
    open,
    multiple,
    loading: list?.ariaBusy === "true",
    options: open ? items.map(optionOf) : [],
    chosen: permanent || multiple ? selected.map(toggleOf) : singleChoice(control, named, open),
    search: isEditable ? control : searchBeside(list, control),
    permanent,
    chosenOnlyInList: true,
  };
}

/**
 * What a combobox for one choice holds. While it is open, aria-selected may only mark the option that the keys are on,
 * and its text may only be a search.
 * @param {Element} control
 * @param {Element[]} lists
 * @param {boolean} open
 * @returns {Choice[]}
 */
function singleChoice(control, lists, open) {
  if (control.matches(":read-write")) {
    return open ? [] : [{ element: control }];
  }
  const marked = open ? [] : lists.flatMap((list) => all(list, SELECTED));
  return marked.length ? marked.map(optionOf) : [{ element: control, caption: true }];
}

/**
 * A control that does not name its list gets one that has appeared, or any if it says that it is open.
 * @param {Element} box
 * @param {Set<Element>} otherLists
 */
function likelyLists(box, otherLists) {
  const appeared = shownLists().filter((list) => !otherLists.has(list));
  return appeared.length || box.ariaExpanded !== "true" ? appeared : shownLists();
}

/**
 * The field that filters a list, and lies in the same popup.
 * @param {Element | undefined} list
 * @param {Element} control
 */
function searchBeside(list, control) {
  const popups = [list, list?.parentElement].filter((popup) => popup && !popup.contains(control));
  return firstShown(popups.at(-1), SEARCH_IN_POPUP);
}

export function shownLists() {
  return queryDeep('[role="listbox"]').filter(isShown);
}

/**
 * @param {Element} control
 * @param {Set<Element>} otherLists
 */
export function dropdownOf(control, otherLists) {
  const box = libraryDropdownOf(control);
  if (!box) {
    return ariaDropdown(control, otherLists);
  }
  if (box.matches(".select2-container")) {
    return select2(box);
  }
  return box.matches(".ui.dropdown") ? fomantic(box) : reactSelect(box);
}
