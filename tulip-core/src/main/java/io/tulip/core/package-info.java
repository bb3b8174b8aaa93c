/** What every part of Tulip shares: its errors, its stated limits and a small cache. */
package io.tulip.core;
