import { startForum } from "./dev.js";

// Exiting stops Plaudit too.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

const { url } = await startForum(Number(process.env.PORT ?? 3000));
console.log(`The forum is at ${url}. Sign in as ann to moderate, or with any other name. Ctrl-C stops it.`);
