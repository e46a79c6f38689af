const { SwaggerUIBundle } = /** @type {any} */ (window);

document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);

// The file names a fixed address, since code generators need one. Requests from this page go to wherever it is served.
const servers = [{ url: new URL(".", location.href).href.replace(/\/$/, "") }];
const spec = { ...(await (await fetch("openapi.json")).json()), servers };

/** A form cannot open a WebSocket, so that route is described with no button to try it. */
const withoutSocketForm = {
  statePlugins: {
    spec: {
      wrapSelectors: {
        allowTryItOutFor: () => (/** @type {unknown} */ _, /** @type {string} */ path) => path !== "/v1/live",
      },
    },
  },
};

SwaggerUIBundle({ spec, dom_id: "#contract", deepLinking: true, validatorUrl: null, plugins: [withoutSocketForm] });
