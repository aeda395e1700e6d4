import { keepSaved } from "./saving.js";
import { openTextCellsForTyping } from "./typing.js";

export default [
  { id: "logreg:saving", autoStart: true, activate: keepSaved },
  { id: "logreg:typing", autoStart: true, activate: openTextCellsForTyping },
];
