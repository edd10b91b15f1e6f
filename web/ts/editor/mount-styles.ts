// CodeMirror writes its styles into a <style> element, which the Content-Security-Policy refuses. This puts them
// at the head of the page's own sheet instead, where ours still override them.
import { StyleModule } from "style-mod";

let mounted: readonly StyleModule[] = [];

StyleModule.mount = (_root, given) => {
  const modules = [given].flat();
  const sheet = document.querySelector<HTMLLinkElement>("link[rel=stylesheet]")?.sheet;
  if (!sheet || modules.every((module) => mounted.includes(module))) return;
  if (mounted.length > 0) sheet.deleteRule(0);
  mounted = [...mounted.filter((module) => !modules.includes(module)), ...modules];
  // Inside a group, a selector meant for another browser is skipped, where alone it would throw.
  sheet.insertRule(`@media all { ${mounted.map((module) => module.getRules()).join("\n")} }`, 0);
};
