const { SwaggerUIBundle } = /** @type {any} */ (window);

SwaggerUIBundle({ url: "openapi.json", dom_id: "#contract", deepLinking: true, validatorUrl: null });
