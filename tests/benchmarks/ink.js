// node ink.js compile FOLDER, or node ink.js play FOLDER. NODE_PATH leads to inkjs.
const fs = require("fs");
const path = require("path");
const [job, folder] = process.argv.slice(2);
const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");

if (job === "compile") {
  const { Compiler } = require("inkjs/full");
  const fileHandler = { ResolveInkFilename: (name) => name, LoadInkFileContents: read };
  const json = new Compiler(read("main.ink"), { fileHandler }).Compile().ToJson();
  fs.writeFileSync(path.join(folder, "story.json"), json);
} else {
  const story = new (require("inkjs").Story)(read("story.json"));
  const lines = [story.Continue()];
  const started = performance.now();
  while (story.canContinue || story.currentChoices.length) {
    if (story.canContinue) lines.push(story.Continue());
    else story.ChooseChoiceIndex(0);
  }
  const figures = { to_end: (performance.now() - started) / 1000, lines: lines.length };
  console.log("figures: " + JSON.stringify(figures));
}
