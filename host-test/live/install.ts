// Each way to install, from an empty folder. scripts/check-install runs this after scripts/release.
// The parts are one program, so that they share one LibreTranslate.

import "./install/linux.ts";
import "./install/npm.ts";
import "./install/windows.ts";
import "./install/image.ts";
import "./install/source.ts";
