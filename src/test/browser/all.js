// One process for all files, so that they share the services and the browser. Each also runs by itself.
import "./script.test.js";
import "./button.test.js";
import "./viewer.test.js";
import "./connection.test.js";
import "./likers.test.js";
import "./feed.test.js";
import "./console.test.js";
import "./docs.test.js";
