// Starts `gpulint lsp` for shell scripts, on the machine that holds the files.
"use strict";

const os = require("os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
let channel;
// Restarts wait for each other, so that two quick changes of a setting leave one server.
let pending = Promise.resolve();

async function start() {
  const settings = vscode.workspace.getConfiguration("gpulint");
  const command = settings.get("path").replace(/^~(?=\/)/, () => os.homedir());
  client = new LanguageClient(
    "gpulint",
    { command, args: ["lsp", ...settings.get("arguments")] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "shellscript" })),
      outputChannel: channel,
    },
  );
  try {
    await client.start();
  } catch {
    explainFailure(command);
  }
}

async function explainFailure(command) {
  const message = `Cannot start "${command} lsp" on ${os.hostname()}. Install gpulint there, or set gpulint.path.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "gpulint.path");
  }
}

async function stop() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

function restart() {
  pending = pending.then(stop).then(start, start);
  return pending;
}

exports.activate = (context) => {
  channel = vscode.window.createOutputChannel("gpulint");
  context.subscriptions.push(
    channel,
    vscode.commands.registerCommand("gpulint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("gpulint") && restart()),
  );
  return restart();
};

exports.deactivate = () => pending.then(stop);
