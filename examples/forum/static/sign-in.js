// Sends along the guest whom this browser has voted as, so that the account gets their votes.
const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form[action='/sign-in']"));
form?.addEventListener("submit", () => {
  const guest = /** @type {{guest?: object} | undefined} */ (customElements.get("plaudit-like"))?.guest;
  form.guest.value = guest ? JSON.stringify(guest) : "";
});
