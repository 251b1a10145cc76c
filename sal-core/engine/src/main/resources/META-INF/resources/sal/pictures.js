// Defines the elements that draw findings. A page loads this module and look.css.
import "./coverage.js";
import "./graph.js";
import "./map.js";
import "./result.js";
import "./story.js";
