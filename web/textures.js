// Unpacks the textures that the page holds, and keeps the keyboard's.
/* exported loadChannel */

// They are deflated, after each byte was given less the same byte of the texel before.
async function unpackTexels(letters, texelSize) {
  const binary = atob(letters);
  const packed = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) {
    packed[i] = binary.charCodeAt(i);
  }
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  for (let i = texelSize; i < bytes.length; i++) {
    bytes[i] += bytes[i - texelSize];
  }
  return bytes;
}

function uploadLevels(gl, texture, bytes) {
  const texels = texture.isFloat ? new Float32Array(bytes.buffer) : bytes;
  const [format, type] = texture.isFloat ? [gl.RGBA32F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
  const isCube = texture.target === 'TEXTURE_CUBE_MAP';
  let offset = 0;
  for (let level = 0; level < texture.levels; level++) {
    const [width, height, depth] = texture.size.map(side => Math.max(side >> level, 1));
    if (texture.target === 'TEXTURE_3D') {
      gl.texImage3D(gl.TEXTURE_3D, level, format, width, height, depth, 0, gl.RGBA, type, texels, offset);
      offset += 4 * width * height * depth;
      continue;
    }
    for (let face = 0; face < (isCube ? 6 : 1); face++) {
      const target = isCube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
      gl.texImage2D(target, level, format, width, height, 0, gl.RGBA, type, texels, offset);
      offset += 4 * width * height;
    }
  }
}

// Its rows say which keys are held, just pressed, toggled and just released. Gives what to call
// before each frame, which tells whether the texture changed.
function followKeys(gl, texture, unit) {
  const [HELD, PRESSED, TOGGLED, RELEASED] = [0, 1, 2, 3];
  const width = texture.size[0];
  const rows = new Uint8Array(4 * 4 * width).map((_, i) => (i % 4 === 3 ? 255 : 0));
  const at = (row, key) => 4 * (row * width + key);
  let framesToSend = 1;
  const note = (event, isDown) => {
    if (!event.repeat && event.keyCode < width) {
      rows[at(HELD, event.keyCode)] = isDown ? 255 : 0;
      rows[at(isDown ? PRESSED : RELEASED, event.keyCode)] = 255;
      rows[at(TOGGLED, event.keyCode)] ^= isDown ? 255 : 0;
      framesToSend = 2;
    }
  };
  addEventListener('keydown', event => note(event, true));
  addEventListener('keyup', event => note(event, false));
  return () => {
    if (!framesToSend) {
      return false;
    }
    framesToSend--;
    gl.activeTexture(gl.TEXTURE0 + unit);
    uploadLevels(gl, {...texture, levels: 1}, rows);
    for (let key = 0; key < width; key++) {
      rows[at(PRESSED, key)] = rows[at(RELEASED, key)] = 0;
    }
    return true;
  };
}

// A unit with no texture reads as black, as an empty channel does. Gives what to call before each
// frame.
async function loadChannel(gl, {texture}, unit) {
  if (!texture) {
    return () => false;
  }
  const {magnify, minify, wrap} = texture.sampler;
  if (texture.isFloat && (magnify + minify).includes('LINEAR') && !gl.getExtension('OES_texture_float_linear')) {
    throw new Error('This browser cannot filter textures of floats, which this shader needs.');
  }
  const bytes = await unpackTexels(texture.texels, texture.isFloat ? 16 : 4);
  const target = gl[texture.target];
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, gl.createTexture());
  uploadLevels(gl, texture, bytes);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl[magnify]);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl[minify]);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
    gl.texParameteri(target, axis, gl[wrap]);
  }
  if (gl.getError() !== gl.NO_ERROR) {
    throw new Error(`This browser cannot hold a texture of ${texture.size.join(' by ')}.`);
  }
  return texture.isKeyboard ? followKeys(gl, texture, unit) : () => false;
}
