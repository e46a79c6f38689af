// One process for all files, so that they share the services and the browser. Each also runs by itself.
import "./button/wanted-like.test.js";
import "./widget.js";
import "./button/connection.test.js";
import "./button/nginx.test.js";
import "./console/feed.test.js";
import "./console/console.test.js";
import "./console/support-pages.test.js";
import "./console/voting-ring.test.js";
import "./console/docs.test.js";
import "./console/health.test.js";
import "./forum.test.js";
