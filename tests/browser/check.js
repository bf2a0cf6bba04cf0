// Exports shaders, and compares what Chromium draws of them with what raywalk does.
//
//     node check.js RAYWALK [--compile] [--skip=NAME] [FILE...]
//
// With no file it takes the examples, and also drives the page. --compile draws nothing, and
// --skip leaves out the examples that have NAME in their path.
const fs = require('fs');
const path = require('path');
const {Bench, TOLERANCE} = require('./browser.js');
const uses = require('./drive.js');

const LEAST_SHARE = 0.98;
// Rounding sends a few paths another way, which changes their noise. The usual count of them would
// take minutes without a GPU.
const traced = (...words) => ({words: [...words, '--samples', '8'], least: 0.96});
const project = name => path.join(__dirname, '..', '..', name);

const isGallery = file => path.basename(path.dirname(file)) === 'gallery';

function shadersIn(folder) {
  return fs.readdirSync(folder, {withFileTypes: true}).flatMap(entry => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? shadersIn(file) : [file].filter(name => /\.(glsl|frag|twigl)$/.test(name));
  });
}

// Each is the words for raywalk, and where it is to be drawn. The site's channels are filled by hand.
function usualCases(bench) {
  const lamp = project('examples/solids/lamp.glsl');
  const channel = (name, input, sample) => ({
    words: [bench.write(name, `${input}\nvoid mainImage(out vec4 c, vec2 p) { p /= 60.0; c = ${sample}; }`)],
    places: ['page'],
  });
  const floats = bench.run('render', [project('examples/dunes.twigl')], 'floats.exr');
  return [
    ...shadersIn(project('examples')).map(file => (isGallery(file) ? traced(file) : {words: [file]})),
    {...traced(lamp, '--background', floats, '--shade', 'path'), places: ['page']},
    {words: [lamp, '--camera', project('examples/over-the-pole.json')]},
    {words: [lamp, '--orbit', '40', '--ortho', '--shade', 'lambert', '--point', '0,0,1']},
    {words: [project('examples/tutorial/5-light.frag'), '--samples', '5']},
    channel('picture.glsl', `#iChannel0 "file://${project('tests/cases/media/portrait.png')}"`,
      'texture(iChannel0, p)'),
    channel('floats.glsl', `#iChannel7 "file://${floats}"`, 'texture(iChannel7, 0.2 * p)'),
    channel('cube.glsl', '#iChannel1 "stock:ForestBlur"', 'texture(iChannel1, vec3(p - 1.0, 0.6))'),
    channel('volume.glsl', '#iChannel2 "stock:RGBANoise3D"', 'texture(iChannel2, vec3(0.2 * p, 0.3))'),
  ];
}

async function match(bench, {words, places = ['site', 'page'], least = LEAST_SHARE}) {
  const wanted = bench.render(words);
  const figures = [];
  let isNear = true;
  for (const place of places) {
    const picture = await (place === 'site' ? bench.drawOnSite(words) : bench.drawOnPage(words));
    const {share, mean} = await bench.compare(picture, wanted);
    figures.push(`${place} ${(100 * share).toFixed(2)} %, ${mean.toFixed(2)}`);
    isNear = isNear && share >= least;
  }
  if (!isNear) {
    throw new Error(figures.join('; '));
  }
  return figures.join('; ');
}

async function attempt(bench, name, check) {
  const start = Date.now();
  try {
    const figures = await check() || '';
    console.log(`ok    ${name}  ${figures}  (${Math.round((Date.now() - start) / 1000)} s)`);
  } catch (error) {
    const lines = String(error.stderr || error.message).split('\n');
    console.log(`FAIL  ${name}  ${lines.find(line => /error:/i.test(line)) || lines[0]}`);
    process.exitCode = 1;
  }
  await bench.closePages();
}

async function main([program, ...words]) {
  const files = words.filter(word => !word.startsWith('--'));
  const isWanted = trial => !words.some(word => word.startsWith('--skip=') && trial.words[0].includes(word.slice(7)));
  const bench = await Bench.open(program);
  console.log(`The figures are the pixels within ${TOLERANCE} of 255, and the mean difference.`);
  for (const trial of files.length ? files.map(file => ({words: [file]})) : usualCases(bench).filter(isWanted)) {
    await attempt(bench, trial.words.map(word => path.basename(word)).join(' '), () => (words.includes('--compile')
      ? bench.drawOnSite(trial.words, {onlyCompiles: true}).then(() => 'compiles')
      : match(bench, trial)));
  }
  for (const [name, use] of files.length ? [] : Object.entries(uses)) {
    await attempt(bench, name, () => use(bench));
  }
  await bench.close();
}

main(process.argv.slice(2));
