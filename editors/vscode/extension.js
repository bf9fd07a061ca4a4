// Starts `kagpy lsp`, which does all but the colours.
const os = require("os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("kagpy").get("path");
  // Windows looks for a program in the working folder first, so that is not the project's.
  const server = { command, args: ["lsp"], options: { cwd: os.homedir() } };
  const documentSelector = [{ scheme: "file", language: "kag" }];
  client = new LanguageClient("kagpy", "kagpy", server, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Set kagpy.path to the program.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
