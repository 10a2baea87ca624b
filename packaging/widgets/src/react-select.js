// React Select. With "search", its options come from that address.

import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import Select from "react-select";
import AsyncSelect from "react-select/async";

export function mount(parent, { search, ...props }) {
  const loadOptions = async (term) => (await fetch(`${search}?term=${encodeURIComponent(term)}`)).json();
  const select = search ? createElement(AsyncSelect, { ...props, loadOptions }) : createElement(Select, props);
  flushSync(() => createRoot(parent).render(select));
}
