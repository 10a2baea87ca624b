// The methods that let the user point at an element.

export { cancelPick, pick } from "../picker.js";
