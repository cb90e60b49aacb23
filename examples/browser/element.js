/** A new element. Strings become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Calls `open` with each file that is chosen, even if it is the same one again. */
export function onFileChosen(input, open) {
  input.onchange = () => {
    const [file] = input.files;
    input.value = '';
    if (file) open(file);
  };
}
