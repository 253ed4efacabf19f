// On slow wifi a page is used before its scripts arrive, so they must catch up with what was chosen meanwhile.

export function isChanged(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return field.type === "checkbox" || field.type === "radio" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

/** `act` is given each field that changes, and at once those that already have. */
export function onChange(fields, act) {
  for (const field of fields) field.addEventListener("change", () => act(field));
  for (const field of [...fields].filter(isChanged)) act(field);
}
