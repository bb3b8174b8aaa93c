/** Decodes bare rows, one at a time, into the same vectors that files yield. */
package io.tulip.core.row;
