// Starts `raywalk lsp` for GLSL files, and opens `raywalk view` on them.
const {spawn} = require('child_process');
const fs = require('fs');
const path = require('path');
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

const TAB = /^(image|common|sound|cube-a|buffer-[a-p])\.glsl$/i;
const PIXEL = /^\s*(?:(\d+)\s*[, ]\s*(\d+))?\s*$/;
const MOST_REMARKS = 2000;

let client;
let watcher;
// Starting and stopping take time, and must not overlap.
let restarting = Promise.resolve();

const settings = () => vscode.workspace.getConfiguration('raywalk');

// A notification turns [text](target) into a link, and a shader's messages quote the shader.
const complain = message => vscode.window.showErrorMessage(message.replace(/\]\(/g, '] ('));

async function stop() {
  const running = client;
  client = undefined;
  if (running && running.isRunning()) {
    await running.stop();
  }
}

async function start() {
  if (!vscode.workspace.isTrusted) {
    return;
  }
  const program = {command: settings().get('path'), args: ['lsp', '--stdio', ...settings().get('arguments')]};
  client = new LanguageClient('raywalk', 'raywalk', program, {
    documentSelector: ['file', 'untitled'].map(scheme => ({scheme, language: 'glsl'})),
    initializationOptions: () => Object.fromEntries(['pixel', 'size', 'time'].map(key => [key, settings().get(key)])),
    synchronize: {configurationSection: 'raywalk', fileEvents: watcher},
  });
  await client.start();
}

function restart() {
  restarting = restarting.then(stop).then(start).catch(error => {
    complain(`Cannot start raywalk; check the setting raywalk.path. ${error.message || error}`);
  });
  return restarting;
}

// A tab is shown with the rest of its folder.
function shaderOf(file) {
  const folder = path.dirname(file);
  const tabs = TAB.test(path.basename(file)) ? fs.readdirSync(folder).filter(name => TAB.test(name)) : [];
  return tabs.length > 1 && tabs.some(name => /^image/i.test(name)) ? folder : file;
}

async function view() {
  const document = vscode.window.activeTextEditor?.document;
  if (!vscode.workspace.isTrusted) {
    complain('raywalk runs only in a workspace that you trust.');
    return;
  }
  if (document?.uri.scheme !== 'file' || !(await document.save() || !document.isDirty)) {
    complain('Save the shader first: the window follows its file.');
    return;
  }
  const words = ['view', ...settings().get('arguments'), shaderOf(document.uri.fsPath)];
  const viewer = spawn(settings().get('path'), words, {
    cwd: vscode.workspace.workspaceFolders?.[0].uri.fsPath,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let remarks = '';
  viewer.stderr.setEncoding('utf8').on('data', text => {
    remarks = (remarks + text).slice(-MOST_REMARKS);
  });
  viewer.on('error', error => complain(`Cannot start raywalk; check the setting raywalk.path. ${error.message}`));
  viewer.on('close', status => status > 0 && complain(remarks.trim() || `raywalk view ended with status ${status}.`));
}

async function choosePixel() {
  const text = await vscode.window.showInputBox({
    prompt: 'The pixel to probe, as x,y from the bottom left. Leave it empty for the middle.',
    value: settings().get('pixel').join(','),
    validateInput: given => (PIXEL.test(given) ? undefined : 'Give two whole numbers, such as 640,360.'),
  });
  if (text !== undefined) {
    const [, x, y] = text.match(PIXEL);
    // A workspace's own value would hide the user's.
    const isEverywhere = !settings().inspect('pixel').workspaceValue;
    await settings().update('pixel', x ? [Number(x), Number(y)] : [], isEverywhere);
  }
}

exports.activate = context => {
  watcher = vscode.workspace.createFileSystemWatcher('**/*.{glsl,frag,fs,twigl}');
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand('raywalk.view', view),
    vscode.commands.registerCommand('raywalk.choosePixel', choosePixel),
    vscode.commands.registerCommand('raywalk.restart', restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration(change => {
      if (change.affectsConfiguration('raywalk.path') || change.affectsConfiguration('raywalk.arguments')) {
        restart();
      }
    }));
  restart();
};

exports.deactivate = () => restarting.then(stop);
