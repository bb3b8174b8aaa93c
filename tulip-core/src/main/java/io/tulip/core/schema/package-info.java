/** Types, the history that gives every field its ID, and the grammar of both. */
package io.tulip.core.schema;
