// The tests of the button that run in Firefox too.
import "./script.test.js";
import "./button.test.js";
import "./picker.test.js";
import "./forms.test.js";
import "./saving.test.js";
import "./viewer.test.js";
import "./page-id.test.js";
import "./frameworks.test.js";
import "./likers.test.js";
