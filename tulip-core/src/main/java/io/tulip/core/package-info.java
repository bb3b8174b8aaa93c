/** What every part of Tulip shares: its one exception type and its stated limits. */
package io.tulip.core;
