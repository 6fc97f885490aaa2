import { expect, test } from "vitest";
import { claude } from "./drivers/claude.js";
import { shop } from "./project.js";

test("with prettier installed too, each package gets its own formatter, and the model its problems", async () => {
  const box = shop();
  box.install("@biomejs/biome/bin/biome", "node_modules/.bin/biome");
  box.write(".prettierrc", {});
  box.write("ui/biome.json", { javascript: { formatter: { quoteStyle: "single" } } });
  await box.must("add format --set lint=true");
  await box.must("add prettier --scope user");
  const { seen } = await claude(box, [
    { write: "cart.js", content: "say( 'a' )" },
    { write: "ui/cart.js", content: 'say( "a" );debugger' },
    { write: "ui/broken.js", content: "a;\nlet = = ;" },
  ]);
  expect(box.read("cart.js")).toBe('say("a");\n');
  expect(box.read("ui/cart.js")).toBe("say('a');\ndebugger;\n");
  expect(seen).toMatch(/ui\/cart\.js:2: .*noDebugger/);
  expect(seen).toMatch(/Biome found a syntax error.*ui\/broken\.js:2:/);
});
