// The tests of the button that run in Firefox too.
import "./button/script.test.js";
import "./button/button.test.js";
import "./button/picker.test.js";
import "./button/forms.test.js";
import "./button/stars.test.js";
import "./button/saving.test.js";
import "./button/viewer.test.js";
import "./button/page-id.test.js";
import "./button/frameworks.test.js";
import "./button/likers.test.js";
