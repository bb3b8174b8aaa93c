/**
 * How Java values go on the wire and come back. Generated classes and bindings call this package;
 * applications do not.
 */
@NullMarked
package io.tulip.logger.form;

import org.jspecify.annotations.NullMarked;
