// The sliders, and what pointers and the wheel do.
/* exported addControls, followPointers */

// Words of the shader's are only ever set as text.
function addRow(parent, name, properties, onInput) {
  const [row, caption, input, output] = ['label', 'span', 'input', 'output'].map(tag => document.createElement(tag));
  caption.textContent = caption.title = name;
  Object.assign(input, properties);
  row.append(caption, input, output);
  parent.append(row);
  input.addEventListener('input', () => onInput(input, output));
  return output;
}

// Without a range of its own, a slider reaches twice as far as its value, and at least to 1.
function rangeOf(uniform, value, isWhole) {
  const reach = Math.max(2 * Math.abs(value), isWhole ? 10 : 1);
  return uniform.range || [value <= 0 && uniform.type[0] !== 'u' ? -reach : 0, reach];
}

function addNumber(parent, uniform, index, changed) {
  const {label, type, values} = uniform;
  const value = values[index];
  const part = /^.?vec\d$/.test(type) ? `.${'xyzw'[index]}` : `[${index}]`;
  const name = values.length > 1 ? label + part : label;
  const spell = number => String(Number(number.toPrecision(4)));
  if (type.startsWith('b')) {
    addRow(parent, name, {type: 'checkbox', checked: value !== 0}, input => changed(index, Number(input.checked)));
    return;
  }
  const isWhole = /^[iu]/.test(type);
  const [min, max] = rangeOf(uniform, value, isWhole);
  const step = uniform.step || (isWhole ? 1 : 'any');
  addRow(parent, name, {type: 'range', min, max, step, value}, (input, output) => {
    output.textContent = spell(input.valueAsNumber);
    changed(index, input.valueAsNumber);
  }).textContent = spell(value);
}

function addColour(parent, {label, values}, changed) {
  const digits = values.map(value => Math.round(255 * Math.min(Math.max(value, 0), 1)).toString(16).padStart(2, '0'));
  addRow(parent, label, {type: 'color', value: `#${digits.join('')}`}, input => {
    input.value.match(/\w\w/g).forEach((pair, index) => changed(index, parseInt(pair, 16) / 255));
  });
}

// It replaces any that are there, and tells `onChange` each uniform's values at once.
function addControls(parent, uniforms, onChange) {
  parent.replaceChildren();
  for (const uniform of uniforms) {
    const values = [...uniform.values];
    const changed = (index, value) => {
      values[index] = value;
      onChange(uniform, values);
    };
    if (uniform.isColour && uniform.type === 'vec3') {
      addColour(parent, uniform, changed);
    } else {
      values.forEach((_, index) => addNumber(parent, uniform, index, changed));
    }
    onChange(uniform, values);
  }
}

// `press` and `drag` get a place in the canvas's pixels from the bottom left, and `drag` also how
// far it came, as a share of the shorter side. `zoom` gets what the distance is to be multiplied by.
function followPointers(canvas, {press, drag, release, zoom}) {
  const held = new Map();
  const placeOf = event => [
    event.clientX * canvas.width / canvas.clientWidth,
    canvas.height - event.clientY * canvas.height / canvas.clientHeight,
  ];
  const spread = () => {
    const [first, second] = held.values();
    return Math.max(Math.hypot(first[0] - second[0], first[1] - second[1]), 1);
  };
  canvas.addEventListener('pointerdown', event => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, placeOf(event));
    press(placeOf(event));
  });
  canvas.addEventListener('pointermove', event => {
    const before = held.get(event.pointerId);
    if (!before) {
      return;
    }
    const place = placeOf(event);
    const spreadBefore = held.size > 1 && spread();
    held.set(event.pointerId, place);
    if (spreadBefore) {
      zoom(spreadBefore / spread());
    } else {
      drag(place, place.map((value, axis) => (value - before[axis]) / Math.min(canvas.width, canvas.height)));
    }
  });
  for (const kind of ['pointerup', 'pointercancel']) {
    canvas.addEventListener(kind, event => held.delete(event.pointerId) && release());
  }
  canvas.addEventListener('wheel', event => {
    const PIXELS_IN_A_LINE = 30;
    event.preventDefault();
    zoom(Math.exp(0.001 * event.deltaY * (event.deltaMode ? PIXELS_IN_A_LINE : 1)));
  }, {passive: false});
}
