// Drives the VS Code extension, as it is packaged, in code-server in Chromium.
//
//     node editor.js RAYWALK EXTENSION.vsix SCREENSHOT.png
const assert = require('assert');
const {execFileSync, spawn} = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {chromium} = require('playwright-core');

const CODE_SERVER = process.env.CODE_SERVER || 'code-server';
const SHADER = `#include <raywalk/shapes2d.glsl>

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 point = (2.0 * pixel - iResolution.xy) / iResolution.y;
    float glow = 0.5 + 0.5 * sin(iTime);

    // How far this pixel is from the rim.
    float gap = sdCircle(point, 0.6);
    colour = vec4(vec3(glow * smoothstep(0.01, 0.0, gap)), 1.0);
}
`;
const MISTAKEN = `uniform float time;

void main() {
    gl_FragColor = vec4(sin(gl_FragCoord.x + tme));
}
`;
// A shell would split this.
const NAME = 'disc & glow.glsl';

function write(file, text, mode) {
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, text, {mode});
}

// The program is behind a script that records what `view` is given, since there is no screen.
function prepare(folder, program) {
  write(path.join(folder, 'shaders', NAME), SHADER);
  write(path.join(folder, 'shaders/waves.frag'), MISTAKEN);
  write(path.join(folder, 'raywalk'),
    '#!/bin/sh\n[ "$1" = view ] || exec "$RAYWALK" "$@"\nprintf "%s\\n" "$@" >"$0.new" && mv "$0.new" "$0.words"\n',
    0o755);
  write(path.join(folder, 'data/Machine/settings.json'), JSON.stringify({'raywalk.path': `${folder}/raywalk`}));
  write(path.join(folder, 'data/User/settings.json'), JSON.stringify({
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'chat.disableAIFeatures': true,
    'editor.minimap.enabled': false,
    'editor.scrollBeyondLastLine': false,
    'editor.hover.above': false,
    'extensions.autoCheckUpdates': false,
    'files.autoSave': 'off',
    'telemetry.telemetryLevel': 'off',
  }));
  return {...process.env, RAYWALK: program, RAYWALK_CACHE: `${folder}/cache`, EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder};
}

function addressOf(server) {
  return new Promise((resolve, reject) => {
    server.stdout.on('data', text => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(text);
      return address && resolve(address[1]);
    });
    server.on('exit', status => reject(new Error(`code-server ended with status ${status}`)));
  });
}

async function pick(page, text, row) {
  await page.keyboard.press('F1');
  await page.locator('.quick-input-box input').fill(text);
  await page.locator('.quick-input-list .monaco-list-row', {hasText: row}).first().click();
}

const command = (page, title) => pick(page, `>${title}`, title);

async function goTo(page, line, column) {
  await page.keyboard.press('Escape');
  await pick(page, `:${line}:${column}`, String(line));
}

async function expectHover(page, line, column, text) {
  await goTo(page, line, column);
  await command(page, 'Show or Focus Hover');
  await page.locator('.monaco-hover', {hasText: text}).waitFor();
  console.log(`ok  the hover has ${text}`);
}

async function drive(page, folder, screenshot) {
  const squiggle = page.locator('.squiggly-error').first();
  await page.locator('.explorer-item', {hasText: 'disc'}).dblclick();
  await page.locator('.editor-actions [aria-label^="View the Shader"]').waitFor();
  await page.keyboard.press('Control+B');
  await goTo(page, 5, 37);
  await page.keyboard.type('n');
  await squiggle.waitFor();
  await page.keyboard.press('Backspace');
  await squiggle.waitFor({state: 'detached'});
  console.log('ok  an error comes and goes as one types');

  await expectHover(page, 8, 12, /gap = -0\.59/);
  await command(page, 'Choose the Probed Pixel');
  await page.locator('.quick-input-message', {hasText: 'The pixel to probe'}).waitFor();
  await page.locator('.quick-input-box input').fill('900,500');
  await page.keyboard.press('Enter');
  await page.waitForTimeout(1500); // nothing shows when a setting has reached the server
  await expectHover(page, 8, 12, /At pixel 900,500, line 8: gap = 0\.22/);

  await command(page, 'View the Shader');
  const words = path.join(folder, 'raywalk.words');
  for (let tries = 0; tries < 100 && !fs.existsSync(words); tries++) {
    await page.waitForTimeout(100);
  }
  assert.strictEqual(fs.readFileSync(words, 'utf8'), `view\n${path.join(folder, 'shaders', NAME)}\n`);
  console.log('ok  view is given the file');

  // A shader with an error has no values, so the picture shows two.
  await command(page, 'New Editor Group Below');
  await pick(page, 'waves.frag', 'waves.frag');
  await squiggle.waitFor();
  await command(page, 'Focus First Editor Group');
  await expectHover(page, 8, 12, /gap = 0\.22/);
  await page.screenshot({path: screenshot, animations: 'disabled'});
}

async function main([program, extension, screenshot]) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'raywalk-editor-'));
  const env = prepare(folder, path.resolve(program));
  const places = ['--user-data-dir', `${folder}/data`, '--extensions-dir', `${folder}/extensions`];
  execFileSync(CODE_SERVER, [...places, '--install-extension', path.resolve(extension)], {env});
  const server = spawn(CODE_SERVER, [...places, '--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry',
    '--disable-update-check', '--disable-workspace-trust'],
  {env, detached: true, stdio: ['ignore', 'pipe', 'inherit']});
  let browser;
  try {
    const address = await addressOf(server);
    browser = await chromium.launch({executablePath: process.env.CHROMIUM || '/usr/bin/chromium'});
    const page = await browser.newPage({viewport: {width: 860, height: 680}});
    await page.route(url => url.hostname !== '127.0.0.1', route => route.abort());
    await page.goto(`${address}/?folder=${folder}/shaders`);
    await drive(page, folder, screenshot).catch(async error => {
      await page.screenshot({path: `${extension}.failure.png`});
      throw error;
    });
  } finally {
    await browser?.close();
    process.kill(-server.pid, 'SIGKILL');
    fs.rmSync(folder, {recursive: true, force: true, maxRetries: 5});
  }
}

main(process.argv.slice(2)).catch(error => {
  console.error(error);
  process.exitCode = 1;
});
