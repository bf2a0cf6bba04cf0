// Uses the page as a visitor would.
const assert = require('assert');
const {SIZE} = require('./browser.js');

const BLOCK = `#iUniform float width = 0.5 in {0.1, 0.9} step 0.1
#iUniform color3 paint = color3(1.0, 0.0, 0.0)
float map(vec3 p) { return length(max(abs(p) - vec3(width, 0.3, 0.8), 0.0)) - 0.05; }
vec3 material(vec3 p) { return paint; }
`;

async function expectPicture(bench, picture, words) {
  const {share} = await bench.compare(await picture, bench.render(words));
  assert(share > 0.995, `only ${share} of it is as with ${words.slice(1).join(' ')}`);
}

// The panel would cover so small a window.
const hidePanel = page => page.$eval('#panel', panel => {
  panel.style.pointerEvents = 'none';
});

const block = (bench, eye, ...more) => [bench.write('block.glsl', BLOCK), '--eye', eye, ...more];

module.exports = {
  async 'a drag orbits, and the wheel zooms'(bench) {
    const page = await bench.openPage(block(bench, '0,0,4'));
    await hidePanel(page);
    await expectPicture(bench, bench.pictureOf(page), block(bench, '0,0,4'));
    await page.mouse.move(100, 20);
    await page.mouse.down();
    await page.mouse.move(100 - SIZE.height / 2, 20 + SIZE.height / 6, {steps: 3});
    await page.mouse.up();
    await expectPicture(bench, bench.pictureOf(page), block(bench, '3.4641,2,0'));
    await page.mouse.wheel(0, 1000 * Math.LN2);
    await expectPicture(bench, bench.pictureOf(page), block(bench, '6.9282,4,0'));
  },

  async 'a pinch zooms'(bench) {
    const page = await bench.openPage(block(bench, '0,0,8'), {hasTouch: true});
    await hidePanel(page);
    await bench.pictureOf(page);
    const session = await page.context().newCDPSession(page);
    for (const [type, places] of [['touchStart', [40, 80]], ['touchMove', [40, 120]], ['touchEnd', []]]) {
      await session.send('Input.dispatchTouchEvent', {type, touchPoints: places.map((x, id) => ({x, y: 40, id}))});
    }
    await expectPicture(bench, bench.pictureOf(page), block(bench, '0,0,4'));
  },

  async 'the mouse orbits on the site'(bench) {
    const mouse = [SIZE.width / 4, SIZE.height / 3, 0, 0];
    await expectPicture(bench, bench.drawOnSite(block(bench, '0,0,4'), {mouse}), block(bench, '3.4641,2,0'));
  },

  async 'a slider and a colour set their uniforms'(bench) {
    const page = await bench.openPage(block(bench, '2,2,3'));
    await bench.pictureOf(page);
    assert.deepStrictEqual(await page.$eval('[type=range]', ({min, max, step}) => [min, max, step]),
      ['0.1', '0.9', '0.1']);
    await page.press('[type=range]', 'End');
    await page.fill('[type=color]', '#0033ff');
    await expectPicture(bench, bench.pictureOf(page),
      block(bench, '2,2,3', '--set', 'width=0.9', '--set', 'paint=0,0.2,1'));
    await page.$eval('#reset', button => button.click());
    await expectPicture(bench, bench.pictureOf(page), block(bench, '2,2,3'));
  },

  async 'the picture follows the window and its density'(bench) {
    const page = await bench.openPage(block(bench, '2,2,3'), {deviceScaleFactor: 2});
    await bench.pictureOf(page);
    await page.setViewportSize({width: 50, height: 70});
    await page.waitForFunction(() => document.getElementById('picture').width === 100);
    await expectPicture(bench, bench.pictureOf(page), block(bench, '2,2,3', '--size', '100x140'));
  },

  async 'a whole shader gets the mouse and the keys'(bench) {
    const file = bench.write('mouse.glsl', `#iKeyboard
      void mainImage(out vec4 c, vec2 p) { c = vec4(step(p, iMouse.xy), isKeyDown(Key_A), 1); }`);
    const page = await bench.openPage([file]);
    await hidePanel(page);
    await bench.pictureOf(page);
    await page.mouse.click(100, 30);
    await page.keyboard.down('a');
    await expectPicture(bench, bench.pictureOf(page), [file, '--mouse', '100,60', '--key', '65@0']);
  },

  async 'time runs until it is paused'(bench) {
    const file = bench.write('clock.glsl', 'void mainImage(out vec4 c, vec2 p) { c = vec4(fract(iTime)); }');
    const page = await bench.openPage([file], {hash: ''});
    await page.waitForFunction(() => parseFloat(document.getElementById('status').textContent) > 1.7);
    await page.$eval('#pause', button => button.click());
    const held = await bench.pictureOf(page);
    await page.waitForTimeout(200);
    assert.strictEqual(await bench.pictureOf(page), held);
  },

  async 'markup stays text'(bench) {
    const name = '<img src=x onerror="window.hasRun=1">&amp;.glsl';
    const file = bench.write(name, `// </script><script>window.hasRun = 1</script> <!-- <script> @@page.js@@
      void mainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 1); }`);
    const page = await bench.openPage([file]);
    await expectPicture(bench, bench.pictureOf(page), [file]);
    assert.deepStrictEqual(
      await page.evaluate(() => [document.title, document.images.length, document.scripts.length, 'hasRun' in window]),
      [name, 0, 2, false]);
  },

  async 'a browser without WebGL 2 is told so'(bench) {
    const page = await bench.openPage(block(bench, '0,0,4'), {
      script: 'HTMLCanvasElement.prototype.getContext = () => null',
    });
    await assert.rejects(bench.pictureOf(page), /needs WebGL 2/);
    assert(await page.isVisible('#fault'));
  },
};
