import { build } from "esbuild";
import assert from "node:assert/strict";
import { test } from "node:test";
import { compileScript, parse } from "vue/compiler-sfc";
import { button, click, newWindow, part, scriptTag, shows, until } from "../support/browser.js";
import { snippet } from "../support/manual.js";
import { like, env, stored, tokenOf } from "../support/service.js";

/** Puts a script on the site, with what it imports. */
async function publish(path, contents) {
  const stdin = { contents, loader: "jsx", resolveDir: import.meta.dirname };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, jsx: "automatic" });
  env.files.set(path, outputFiles[0].text);
}

const PLACES = {
  "the head's script": (token, id) => [scriptTag(token), button(id)],
  "the body's script": (token, id) => ["", button(id) + scriptTag(token)],
  "the element": (token, id) => [scriptTag(), button(id).replace(">", token ? ` token="${token}">` : ">")],
};

for (const [place, pageWith] of Object.entries(PLACES)) {
  test(`under Turbo the reader is the last that the server named, with the token on ${place}`, async (t) => {
    await publish("/turbo.js", `import "@hotwired/turbo";`);
    for (const user of ["", "ann", "bob"]) {
      const [head, body] = pageWith(user && tokenOf(user), place);
      env.files.set(
        `/as-${user}`,
        `<!doctype html><script src="/turbo.js"></script>${head}<body><h1>As ${user}.</h1>${body}`,
      );
    }
    await like("post", place, "ann");
    const page = await newWindow(t);
    const arrived = (user) => page.getByRole("heading", { name: `As ${user}.` }).waitFor();
    const go = (user) =>
      page.evaluate(
        (user) =>
          new Promise((loaded) => {
            addEventListener("turbo:load", () => loaded(), { once: true });
            window.Turbo.visit(`/as-${user}`);
          }),
        user,
      );
    await page.goto(`${env.site}/as-`);

    await go("ann");
    await shows(page, 1, true);
    env.files.set("/as-visitor-of-about", `<!doctype html><script src="/turbo.js"></script><body>No buttons.`);
    await go("visitor-of-about");
    await page.evaluate(() => history.back());
    await shows(page, 1, true);
    await go("bob");
    await shows(page, 1);
    await click(page);
    await until(async () => (await stored("post", place, "bob")).liked, true);
    await go("");
    await shows(page, 2);
    await page.evaluate(() => history.back());
    await arrived("bob");
    await click(page);

    await page.getByText("Sign in to like this.").waitFor();
    assert.equal((await stored("post", place, "bob")).count, 2);
  });
}

test("under Turbo a reader whom the page's own script named stays", async (t) => {
  await publish("/turbo.js", `import "@hotwired/turbo";`);
  for (const id of ["own-1", "own-2"]) {
    env.files.set(
      `/${id}`,
      `<!doctype html><script src="/turbo.js"></script>${scriptTag()}<body>${button(id)}<a href="/own-2">Next</a>`,
    );
  }
  await like("post", "own-2", "ann");
  const page = await newWindow(t);
  await page.goto(`${env.site}/own-1`);
  await page.locator("plaudit-like").evaluate((like, token) => like.setAttribute("token", token), tokenOf("ann"));

  await page.getByRole("link", { name: "Next" }).click();

  await shows(page, 1, true);
});

for (const [place, pageWith] of Object.entries(PLACES)) {
  test(`signing out inside a Turbo frame leaves no reader, with the token on ${place}`, async (t) => {
    await publish("/turbo.js", `import "@hotwired/turbo";`);
    const id = `framed ${place}`;
    for (const user of ["", "ann"]) {
      const [head, body] = pageWith(user && tokenOf(user), id);
      const frame = `<turbo-frame id="post">${body}<a href="/framed-">Sign out</a></turbo-frame>`;
      env.files.set(`/framed-${user}`, `<!doctype html><script src="/turbo.js"></script>${head}<body>${frame}`);
    }
    await like("post", id, "ann");
    const page = await newWindow(t);
    await page.goto(`${env.site}/framed-ann`);
    await shows(page, 1, true);

    await page.getByRole("link", { name: "Sign out" }).click();

    await shows(page, 1);
    await click(page);
    await page.getByText("Sign in to like this.").waitFor();
  });
}

const APPS = {
  React: () => `${snippet("jsx")}
    import { createRoot } from "react-dom/client";
    const root = createRoot(document.querySelector("main"));
    window.show = (props) => root.render(<Like {...props} onChange={(answer) => (window.answer = answer)} />);`,
  Vue: () => {
    const compilerOptions = new Function(
      `return ({ ${snippet("js", "isCustomElement").match(/isCustomElement.*?\("plaudit-"\)/)[0]} })`,
    )();
    const { descriptor } = parse(snippet("vue"), { templateParseOptions: compilerOptions });
    const options = { id: "like", inlineTemplate: true, genDefaultAs: "Like", templateOptions: { compilerOptions } };
    return `${compileScript(descriptor, options).content}
      import { h, render } from "vue";
      window.show = (props) => render(h(Like, { ...props, onChange: (answer) => (window.answer = answer) }), document.querySelector("main"));`;
  },
};

for (const [framework, source] of Object.entries(APPS)) {
  test(`the manual's ${framework} component likes, reports it, and follows its properties`, async (t) => {
    await publish("/app.js", source());
    env.files.set("/app", `<!doctype html>${scriptTag()}<main></main><script src="/app.js"></script>`);
    const page = await newWindow(t);
    const show = (id, user) => page.evaluate((props) => window.show(props), { id, token: user && tokenOf(user) });
    await page.goto(`${env.site}/app`);

    await show(framework, "ann");
    await click(page);
    await until(() => page.evaluate(() => window.answer?.user), "ann");
    await show(framework, "bob");
    await shows(page, 1);
    await show(`${framework}-2`, undefined);
    await shows(page, 0);
    await click(page);

    await until(() => part(page, "message").textContent(), "Sign in to like this.");
  });
}
