// Runs raywalk and Chromium, and compares what they draw.
const {execFileSync} = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const {pathToFileURL} = require('url');
const {chromium} = require('playwright-core');

const SIZE = {width: 160, height: 90};
const TIME = 1.5;
const TOLERANCE = 8; // of 255
const PATIENCE = 120000;

// What Shadertoy puts before an Image pass.
const SITE = `#version 300 es
precision highp float;
precision highp int;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 outColor;
void mainImage(out vec4 colour, in vec2 place);
void main() {
    vec4 colour = vec4(1.0);
    mainImage(colour, gl_FragCoord.xy);
    outColor = vec4(colour.rgb, 1.0);
}
#line 1
`;

// These two run in the browser.

function drawPass({text, size, time, mouse, onlyCompiles}) {
  const canvas = Object.assign(document.createElement('canvas'), size);
  const gl = canvas.getContext('webgl2');
  const program = gl.createProgram();
  const corners = `#version 300 es
    void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }`;
  for (const [kind, source] of [[gl.VERTEX_SHADER, corners], [gl.FRAGMENT_SHADER, text]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(gl.getShaderInfoLog(shader));
    }
    gl.attachShader(program, shader);
  }
  if (!onlyCompiles) {
    gl.linkProgram(program);
    gl.useProgram(program);
    const at = name => gl.getUniformLocation(program, name);
    gl.uniform3f(at('iResolution'), size.width, size.height, 1);
    gl.uniform1f(at('iTime'), time);
    gl.uniform1f(at('iTimeDelta'), 1 / 60);
    gl.uniform1f(at('iFrameRate'), 60);
    gl.uniform1i(at('iFrame'), Math.round(60 * time));
    gl.uniform4fv(at('iMouse'), mouse);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  const picture = canvas.toDataURL();
  gl.getExtension('WEBGL_lose_context').loseContext();
  return picture;
}

async function measure({pictures, tolerance}) {
  const [first, second] = await Promise.all(pictures.map(async src => {
    const image = Object.assign(new Image(), {src});
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), {width: image.width, height: image.height});
    canvas.getContext('2d').drawImage(image, 0, 0);
    return canvas.getContext('2d').getImageData(0, 0, image.width, image.height).data;
  }));
  if (first.length !== second.length) {
    throw new Error('the pictures have different sizes');
  }
  let [near, sum] = [0, 0];
  for (let i = 0; i < first.length; i += 4) {
    const gap = Math.max(...[0, 1, 2].map(channel => Math.abs(first[i + channel] - second[i + channel])));
    near += gap <= tolerance;
    sum += gap;
  }
  return {share: 4 * near / first.length, mean: 4 * sum / first.length};
}

class Bench {
  static async open(program) {
    const bench = new Bench();
    bench.program = path.resolve(program);
    bench.folder = fs.mkdtempSync(path.join(os.tmpdir(), 'raywalk-browser-'));
    bench.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM || '/usr/bin/chromium',
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-watchdog'],
    });
    bench.pages = [];
    bench.blank = await bench.browser.newPage({offline: true});
    return bench;
  }

  async close() {
    await this.browser.close();
    fs.rmSync(this.folder, {recursive: true});
  }

  closePages() {
    return Promise.all(this.pages.splice(0).map(page => page.close()));
  }

  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
    return path.join(this.folder, name);
  }

  run(command, words, name) {
    const output = path.join(this.folder, name);
    const moment = ['--size', `${SIZE.width}x${SIZE.height}`, '--time', String(TIME)];
    execFileSync(this.program, [command, ...moment, ...words, '-o', output], {stdio: 'pipe'});
    return output;
  }

  render(words) {
    return `data:image/png;base64,${fs.readFileSync(this.run('render', words, 'out.png'), 'base64')}`;
  }

  drawOnSite(words, options) {
    const text = SITE + fs.readFileSync(this.run('export', words, 'out.glsl'), 'utf8');
    return this.blank.evaluate(drawPass, {text, size: SIZE, time: TIME, mouse: [0, 0, 0, 0], ...options});
  }

  // `troubles` gathers the page's errors, and what it asks for besides itself.
  async openPage(words, {hash = `#time=${TIME}`, script, ...options} = {}) {
    const address = pathToFileURL(this.run('export', words, 'out.html')).href;
    const page = await this.browser.newPage({viewport: SIZE, offline: true, ...options});
    this.pages.push(page);
    page.troubles = [];
    page.on('pageerror', error => page.troubles.push(error.message));
    page.on('console', message => /INVALID/.test(message.text()) && page.troubles.push(message.text()));
    page.on('request', request => request.url().startsWith(address) || page.troubles.push(request.url()));
    if (script) {
      await page.addInitScript(script);
    }
    await page.goto(address + hash);
    return page;
  }

  // Once it has all its samples.
  async pictureOf(page) {
    await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    });
    await page.waitForSelector('#picture:is([data-state=finished], [data-state=failed])', {timeout: PATIENCE});
    const fault = await page.textContent('#fault') || page.troubles.join('\n');
    if (fault) {
      throw new Error(fault);
    }
    return page.$eval('#picture', canvas => canvas.toDataURL());
  }

  async drawOnPage(words) {
    return this.pictureOf(await this.openPage(words));
  }

  compare(...pictures) {
    return this.blank.evaluate(measure, {pictures, tolerance: TOLERANCE});
  }
}

module.exports = {Bench, SIZE, TOLERANCE};
