// One process for all files, so that they share the services and the browser. Each also runs by itself.
import "./widget.js";
import "./connection.test.js";
import "./nginx.test.js";
import "./feed.test.js";
import "./console.test.js";
import "./support-pages.test.js";
import "./docs.test.js";
import "./health.test.js";
