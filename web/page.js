// Runs the page: the clock, the camera, and how much is drawn in each frame.
/* global Painter, addControls, followPointers, loadChannel */

const element = id => document.getElementById(id);
const CLOCKS = ['iTime', 'iTimeDelta', 'iFrame', 'iDate'];
const USUAL_RATE = 60;
const LONGEST_FRAME = 50; // in milliseconds

class Player {
  constructor(description) {
    this.description = description;
    this.canvas = element('picture');
    this.painter = new Painter(this.canvas, description);
    this.moves = CLOCKS.some(name => this.painter.locate(name));
    this.samplesAtOnce = 1;
    // An address that ends with #time=2.5 opens paused at that moment.
    const held = parseFloat(new URLSearchParams(location.hash.slice(1)).get('time'));
    this.startTime = Number.isFinite(held) ? held : description.time;
    this.pause(Number.isFinite(held));
    this.reset();
  }

  async load() {
    const {painter, description: {channels, sizes}} = this;
    this.refreshers = await Promise.all(channels.map((channel, unit) => loadChannel(painter.gl, channel, unit)));
    channels.forEach((channel, unit) => painter.set(`iChannel${channel.number}`, 'int', [unit]));
    painter.set('iChannelResolution', 'vec3', sizes.flat());
    painter.set('iSampleRate', 'float', [44100]);
  }

  change() {
    this.painter.drawn = 0;
    this.canvas.dataset.state = 'drawing';
  }

  pause(isPaused) {
    this.isPaused = isPaused;
    element('pause').textContent = isPaused ? 'Play' : 'Pause';
  }

  reset() {
    this.time = this.startTime;
    this.frame = Math.max(Math.round(this.time * USUAL_RATE), 0);
    this.delta = 1 / USUAL_RATE;
    this.swing = [0, 0, 1];
    this.mouse = [0, 0, 0, 0];
    addControls(element('controls'), this.description.uniforms, ({name, type}, values) => {
      this.painter.set(name, type, values);
      this.change();
    });
    this.change();
  }

  moveMouse(mouse) {
    if (!this.description.isScene && this.painter.locate('iMouse')) {
      this.mouse = mouse;
      this.change();
    }
  }

  swingCamera(round, over, retreat) {
    if (this.description.hasCamera) {
      this.swing = [this.swing[0] + round, this.swing[1] + over, this.swing[2] * retreat];
      this.change();
    }
  }

  listen() {
    this.canvas.classList.toggle('orbits', this.description.hasCamera);
    element('pause').hidden = !this.moves;
    element('pause').addEventListener('click', () => this.pause(!this.isPaused));
    element('reset').addEventListener('click', () => this.reset());
    followPointers(this.canvas, {
      press: place => this.moveMouse([...place, ...place]),
      release: () => this.moveMouse(this.mouse.map((value, index) => (index < 2 ? value : -Math.abs(value)))),
      zoom: retreat => this.swingCamera(0, 0, retreat),
      drag: (place, [across, up]) => {
        this.moveMouse([...place, this.mouse[2], -Math.abs(this.mouse[3])]);
        this.swingCamera(Math.PI * across, Math.PI * up, 1);
      },
    });
  }

  fitWindow() {
    const size = [this.canvas.clientWidth, this.canvas.clientHeight]
      .map(side => Math.max(Math.round(side * devicePixelRatio), 1));
    if (String(size) !== this.size) {
      this.size = String(size);
      this.painter.resize(...size);
      this.change();
    }
  }

  setUniforms() {
    const now = new Date();
    const seconds = 3600 * now.getHours() + 60 * now.getMinutes() + now.getSeconds() + now.getMilliseconds() / 1000;
    const painter = this.painter;
    painter.set('iTime', 'float', [this.time]);
    painter.set('iTimeDelta', 'float', [this.delta]);
    painter.set('iFrameRate', 'float', [1 / this.delta]);
    painter.set('iFrame', 'int', [this.frame]);
    painter.set('iDate', 'vec4', [now.getFullYear(), now.getMonth(), now.getDate(), seconds]);
    painter.set('iMouse', 'vec4', this.mouse);
    painter.set('rw_page_swing', 'vec3', this.swing);
  }

  // `elapsed` is the time since the last step, in milliseconds.
  step(elapsed) {
    const painter = this.painter;
    if (this.hasDrawn) {
      const next = elapsed > LONGEST_FRAME ? Math.ceil(this.samplesAtOnce / 2) : this.samplesAtOnce + 1;
      this.samplesAtOnce = Math.min(next, painter.samples);
    }
    this.fitWindow();
    if (this.refreshers.filter(refresh => refresh()).length) {
      this.change();
    }
    if (this.moves && !this.isPaused && elapsed > 0) {
      this.delta = Math.min(elapsed / 1000, 1);
      this.time += this.delta;
      this.frame++;
      this.change();
    }
    this.hasDrawn = painter.drawn < painter.samples;
    if (this.hasDrawn) {
      this.draw();
    } else {
      this.canvas.dataset.state = 'finished';
    }
  }

  draw() {
    const painter = this.painter;
    if (!painter.drawn) {
      this.setUniforms();
    }
    for (let i = 0; i < this.samplesAtOnce && painter.drawn < painter.samples; i++) {
      painter.addSample();
    }
    painter.show();
    element('status').textContent = [
      this.moves && `${this.time.toFixed(1)} s`,
      painter.samples > 1 && `${painter.drawn} of ${painter.samples}`,
    ].filter(Boolean).join(', ');
    // As on Shadertoy, the last number is positive only in the frame of the press.
    if (this.mouse[3] > 0) {
      this.mouse[3] *= -1;
    }
  }
}

function showFault(error) {
  element('fault').textContent = error.message;
  element('fault').hidden = false;
  element('picture').dataset.state = 'failed';
}

async function play() {
  const description = JSON.parse(element('description').textContent);
  document.title = element('title').textContent = description.title;
  element('picture').addEventListener('webglcontextlost', () => {
    showFault(new Error('The browser stopped the drawing. A smaller window makes it less work.'));
  });
  const player = new Player(description);
  await player.load();
  player.listen();
  for (let before = null; !player.painter.gl.isContextLost();) {
    const now = await new Promise(requestAnimationFrame);
    if (!player.painter.isBusy()) {
      player.step(before === null ? 0 : now - before);
      before = now;
    }
  }
}

play().catch(showFault);
