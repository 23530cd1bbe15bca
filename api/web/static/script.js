// @ts-check
// Shortcuts, selection, live filters and evidence in place. Every page works without this.

const REFRESH_MS = 2500;
const SHORTCUTS_OFF = 'headwater-shortcuts-off';

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
const all = (selector, within = document) =>
  [...within.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);

/** @returns {HTMLElement | undefined} The row that has the focus. */
const currentItem = () => all('[data-item]:focus-within').at(-1);

/** @param {string} address */
async function loadPage(address) {
  return new DOMParser().parseFromString(await (await fetch(address)).text(), 'text/html');
}

/** @type {HTMLInputElement | undefined} The box that a decision's key ticked, for that decision alone. */
let impliedBox;

/** Abandons the decision that was begun on one row, with its reason. */
function abandonDecision() {
  if (!impliedBox) return;
  impliedBox.form?.reset();
  for (const box of boxesOf('decision')) box.checked = false;
  impliedBox = undefined;
  showSelection();
}

/** @returns {HTMLElement | undefined} The row that has the focus, or that the decision at hand is about. */
const rowAtHand = () => currentItem() ?? all('[data-item]').find((item) => impliedBox && item.contains(impliedBox));

/** @param {1 | -1} step */
function moveBy(step) {
  const [items, current] = [all('[data-item]').filter((item) => !item.closest('details:not([open])')), rowAtHand()];
  const next = current
    ? items[items.indexOf(current) + step]
    : items.find((item) => item.getBoundingClientRect().top >= 0);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}

/**
 * Does what a shortcut's control is for. A button only takes the focus, so that no single key decides anything.
 * @param {HTMLElement} control
 */
function use(control) {
  if (control.matches('a, [type=checkbox], .others')) return control.click();
  const details = control.closest('details');
  if (details) details.open = true;
  if (control.localName === 'summary') return all('select', details ?? control)[0]?.focus();
  // With nothing ticked, the queue's decision is about the row at hand.
  if (control.closest('#decision') && !boxesOf('decision').some((box) => box.checked)) {
    impliedBox = boxesOf('decision').find((box) => currentItem()?.contains(box));
    if (impliedBox) impliedBox.checked = true;
    showSelection();
  }
  control.focus();
}

/** @param {string} key */
function controlFor(key) {
  const item = currentItem();
  const name = CSS.escape(key === 'Enter' && item === document.activeElement ? 'o' : key);
  const own = all(`[data-item-key=${name}]`).find((control) => control.closest('[data-item]') === item);
  return own ?? all(`[data-key=${name}]`)[0];
}

/** Leaves a field or a folded form for its row. */
function leave() {
  const item = rowAtHand();
  all('details[open]:focus-within', item).at(-1)?.removeAttribute('open');
  if (item) item.focus();
  else all(':focus')[0]?.blur();
}

/** @type {Map<string, () => void>} */
const COMMANDS = new Map([
  ['j', () => moveBy(1)],
  ['k', () => moveBy(-1)],
  ['?', () => void document.getElementById('keys')?.togglePopover()],
]);

document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === 'Escape') return leave();
  if (localStorage.getItem(SHORTCUTS_OFF) || all('input:not([type=checkbox]):focus, select:focus').length > 0) return;
  const [command, control] = [COMMANDS.get(event.key), controlFor(event.key)];
  if (!command && !control) return;
  event.preventDefault();
  if (command) command();
  else if (control) use(control);
});

/** @param {string | undefined} form The id of the form that the rows' checkboxes belong to. */
const boxesOf = (form) => all(`[type=checkbox][form="${form}"]`).filter((box) => box instanceof HTMLInputElement);

function showSelection() {
  for (const output of all('[data-selected]')) {
    const boxes = boxesOf(output.dataset.selected);
    const count = boxes.filter((box) => box.checked).length;
    output.textContent = count > 0 ? `${count} selected` : '';
    const [master] = all(`[data-select-all="${output.dataset.selected}"]`);
    if (master instanceof HTMLInputElement) {
      master.checked = count > 0 && count === boxes.length;
      master.indeterminate = count > 0 && count < boxes.length;
    }
  }
}

document.addEventListener('focusin', ({ target }) => {
  if (target instanceof Element && target.closest('[data-item]') && !target.matches('[type=checkbox]'))
    abandonDecision();
});

let byPointer = true;

document.addEventListener('change', ({ target }) => {
  // Arrow keys step through a closed list, so only a pointer's choice is final.
  if (target instanceof HTMLSelectElement && target.matches('[data-filters] select') && byPointer)
    target.form?.requestSubmit();
  if (!(target instanceof HTMLInputElement)) return;
  // From here on the selection is the reviewer's own.
  if (target.type === 'checkbox') impliedBox = undefined;
  if (target.id === 'keys-on') localStorage.setItem(SHORTCUTS_OFF, target.checked ? '' : 'yes');
  for (const box of boxesOf(target.dataset.selectAll)) box.checked = target.checked;
  showSelection();
});

for (const type of ['pointerdown', 'keydown']) {
  document.addEventListener(type, () => {
    byPointer = type === 'pointerdown';
  });
}

/** @param {ParentNode} form */
const editedFields = (form) =>
  all('input:not([type=hidden]), select', form).flatMap((field) => {
    if (field instanceof HTMLInputElement) return field.value === field.defaultValue ? [] : field;
    return field instanceof HTMLSelectElement && !field.selectedOptions[0]?.defaultSelected ? field : [];
  });

const unsavedEdits = () => all('[data-edit]').filter((form) => editedFields(form).length > 0);

/**
 * @param {HTMLElement} form
 * @param {string} textContent
 */
function warnIn(form, textContent) {
  const warning = form.querySelector('[role=alert]') ?? form.appendChild(document.createElement('p'));
  Object.assign(warning, { role: 'alert', className: 'flag', textContent });
}

/**
 * Whether a decision must wait, since it would lose an edit. One that the page does not show holds it back once.
 * @param {HTMLFormElement} decision
 */
function waitsForEdit(decision) {
  const [unsaved] = unsavedEdits();
  if (unsaved) {
    reveal(unsaved);
    warnIn(unsaved, 'Save or discard this edit first.');
    all('[value=correct]', unsaved)[0]?.focus();
    return true;
  }
  const seen = new FormData(decision).getAll('seen').join(' ');
  const unseen = Object.keys(sessionStorage).filter((key) => seen.includes(key.replace(/^edit (.*?)\/.*/, '$1@')));
  if (unseen.length > 0 && !decision.querySelector('[role=alert]')) {
    warnIn(decision, 'An edit of a change that is not shown here is unsaved. Press again to go on without it.');
    return true;
  }
  for (const key of unseen) sessionStorage.removeItem(key);
  return false;
}

/** @param {HTMLElement} element */
function reveal(element) {
  for (const details of all('details')) if (details.contains(element)) details.setAttribute('open', '');
}

/** @type {HTMLFormElement | undefined} The form that is on its way to the server. */
let sentForm;

document.addEventListener('submit', (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== 'post') return;
  if (form.id === 'decision' && waitsForEdit(form)) return event.preventDefault();
  sentForm = form;
  for (const mark of all('[name=by-keyboard]', form)) mark.toggleAttribute('disabled', byPointer);
});

document.addEventListener('reset', ({ target }) => {
  if (target instanceof Element) target.querySelector('[role=alert]')?.remove();
});

// An edit outlasts a filter, another page, the saving of another edit, and its own refusal.
addEventListener('pagehide', () => {
  for (const form of unsavedEdits()) {
    const values = editedFields(form).map(({ name, value }) => [name, value]);
    sessionStorage.setItem(`${form === sentForm ? 'sent' : 'edit'} ${form.dataset.edit}`, JSON.stringify(values));
  }
});

function resumeEdits() {
  const wasRefused = all('.notice.bad').length > 0;
  for (const form of all('[data-edit]')) {
    const refused = wasRefused ? sessionStorage.getItem(`sent ${form.dataset.edit}`) : null;
    for (const [name, value] of JSON.parse(refused ?? sessionStorage.getItem(`edit ${form.dataset.edit}`) ?? '[]')) {
      for (const field of all(`[name=${name}]`, form)) Object.assign(field, { value });
      reveal(form);
    }
    sessionStorage.removeItem(`edit ${form.dataset.edit}`);
  }
  for (const key of Object.keys(sessionStorage)) if (key.startsWith('sent ')) sessionStorage.removeItem(key);
}

/**
 * Opens or closes a change's evidence below it. Whatever goes wrong, the link's own page says why.
 * @param {HTMLAnchorElement} link
 */
async function toggleEvidence(link) {
  const item = link.closest('[data-item]');
  const wasOpen = link.ariaExpanded === 'true';
  for (const open of all('.excerpts', item ?? link)) open.remove();
  for (const other of all('[data-evidence]', item ?? link)) other.ariaExpanded = 'false';
  if (wasOpen) return;
  link.ariaBusy = 'true';
  const excerpts = (await loadPage(link.href).catch(() => undefined))?.querySelector('.excerpts');
  link.ariaBusy = null;
  if (!excerpts) return location.assign(link.href);
  item?.append(excerpts);
  link.ariaExpanded = 'true';
  excerpts.scrollIntoView({ block: 'nearest' });
}

/** @param {HTMLElement} button */
async function copySecret(button) {
  const field = button.parentElement?.querySelector('input');
  field?.select();
  // Only HTTPS and loopback pages have a clipboard; elsewhere the text is left selected.
  if (!field || !navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.textContent = 'Copied';
}

document.addEventListener('click', (event) => {
  if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const control = event.target.closest('[data-evidence], [data-copy]');
  if (control instanceof HTMLButtonElement) void copySecret(control);
  if (!(control instanceof HTMLAnchorElement) || control.ariaBusy) return;
  event.preventDefault();
  void toggleEvidence(control);
});

/** While a capture runs, keeps the page up to date, unless someone is at work in it. */
async function refresh() {
  if (all('[data-refresh]').length === 0) return;
  const isIdle = () => !document.hidden && all('main :is(:focus:not(.notice), details[open])').length === 0;
  const fresh = isIdle() && (await loadPage(location.href).catch(() => undefined));
  for (const part of ['main', '.side nav']) {
    const [next] = fresh ? all(part, fresh) : [];
    if (next && isIdle()) document.querySelector(part)?.replaceWith(next);
  }
  setTimeout(refresh, REFRESH_MS);
}

for (const toggle of all('#keys-on')) toggle.toggleAttribute('checked', !localStorage.getItem(SHORTCUTS_OFF));
showSelection();
resumeEdits();
setTimeout(refresh, REFRESH_MS);
// A screen reader says nothing of a message that was there when the page loaded.
if (!location.hash) all('.notice')[0]?.focus();
// On a phone the navigation is one row that scrolls.
for (const entry of all('.side [aria-current=page]'))
  entry.closest('nav')?.scrollTo(entry.offsetLeft - innerWidth / 3, 0);
