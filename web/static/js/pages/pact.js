import { render } from "../dom.js";
import { page } from "../page.js";
import { pactView } from "../session_zero/pact.js";
import "./print.js";

render(document.getElementById("pact"), pactView(page.pact));
