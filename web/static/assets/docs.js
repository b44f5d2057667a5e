// Starts the viewer of /docs. Its validator is off, since that would send the contract's address to another host.
SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#viewer",
  validatorUrl: null,
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  defaultModelsExpandDepth: 0,
  // Its colours are too faint, and its links sit inside buttons, where a screen reader loses them.
  syntaxHighlight: false,
  plugins: [() => ({ components: { DeepLink: (/** @type {{ text: string }} */ { text }) => text } })],
});

// The viewer leaves some fields without a name, and long examples out of a keyboard's reach.
new MutationObserver(() => {
  for (const field of document.querySelectorAll("#viewer :is(textarea, select):not([aria-label])")) {
    const parameter = field.closest("[data-param-name]")?.getAttribute("data-param-name");
    field.setAttribute("aria-label", parameter ?? (field.matches("select") ? "Example" : "Request body"));
  }
  for (const code of document.querySelectorAll("#viewer .microlight:not([tabindex])"))
    code.setAttribute("tabindex", "0");
}).observe(document.body, { childList: true, subtree: true });
