/** Values as JSON. The bundle relocates Jackson, so no signature here may name it. */
package io.tulip.core.json;
