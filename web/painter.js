// Compiles the shader, and draws its samples one at a time into a running mean.
/* exported Painter */

const WHOLE_PICTURE = `#version 300 es
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

function linkProgram(gl, text) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, WHOLE_PICTURE], [gl.FRAGMENT_SHADER, text]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      throw new Error(`The shader does not compile here.\n\n${gl.getShaderInfoLog(shader)}`);
    }
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`The shader does not link here.\n\n${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

// The call that sets a uniform of a type such as ivec2 or mat3[2].
function setterOf(type) {
  const [, base, size = '1'] = /^([a-z]+)(\d(?:x\d)?)?/.exec(type);
  if (base === 'mat') {
    return `uniformMatrix${size}fv`;
  }
  return `uniform${size}${{u: 'ui', i: 'i', b: 'i'}[base[0]] || 'f'}v`;
}

class Painter {
  constructor(canvas, {shader, samples, channels}) {
    const gl = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true});
    if (!gl) {
      throw new Error('This page needs WebGL 2, which this browser does not offer.');
    }
    this.gl = gl;
    this.program = linkProgram(gl, shader);
    this.locations = new Map();
    this.meanFormat = samples > 1 && ((gl.getExtension('EXT_color_buffer_float') && gl.RGBA32F) ||
      (gl.getExtension('EXT_color_buffer_half_float') && gl.RGBA16F));
    this.samples = this.meanFormat ? samples : 1;
    this.drawn = 0;
    this.meanUnit = channels.length;
    this.targets = [];
    gl.useProgram(this.program);
    this.framebuffer = null;
    this.set('rw_page_mean', 'int', [this.meanUnit]);
  }

  locate(name) {
    if (!this.locations.has(name)) {
      this.locations.set(name, this.gl.getUniformLocation(this.program, name));
    }
    return this.locations.get(name);
  }

  set(name, type, values) {
    const transposes = type.startsWith('mat') ? [false] : [];
    this.gl[setterOf(type)](this.locate(name), ...transposes, values);
  }

  // The targets are the picture and two means, of which one is read while the other is written.
  resize(width, height) {
    const gl = this.gl;
    // Chromium shows nothing more once a texture is deleted that the bound framebuffer holds.
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.deleteFramebuffer(this.framebuffer);
    this.framebuffer = gl.createFramebuffer();
    gl.canvas.width = width;
    gl.canvas.height = height;
    [this.width, this.height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    this.targets.forEach(target => gl.deleteTexture(target));
    gl.activeTexture(gl.TEXTURE0 + this.meanUnit);
    this.targets = [gl.RGBA8, this.meanFormat, this.meanFormat].filter(Boolean).map(format => {
      const target = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, target);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, this.width, this.height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      return target;
    });
    gl.viewport(0, 0, this.width, this.height);
    this.set('iResolution', 'vec3', [this.width, this.height, 1]);
  }

  addSample() {
    const gl = this.gl;
    const [picture, ...means] = this.targets;
    const written = means[this.drawn % 2] || null;
    gl.activeTexture(gl.TEXTURE0 + this.meanUnit);
    gl.bindTexture(gl.TEXTURE_2D, means[(this.drawn + 1) % 2] || null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, picture, 0);
    gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, written, 0);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, written ? gl.COLOR_ATTACHMENT1 : gl.NONE]);
    this.set('rw_page_sample', 'int', [this.drawn++]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.flush();
  }

  show() {
    const gl = this.gl;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, this.width, this.height, 0, 0, this.width, this.height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  // Work that is queued behind unfinished work would make the page slow to answer.
  isBusy() {
    const gl = this.gl;
    if (this.fence && gl.getSyncParameter(this.fence, gl.SYNC_STATUS) === gl.SIGNALED) {
      gl.deleteSync(this.fence);
      this.fence = null;
    }
    return Boolean(this.fence);
  }
}
