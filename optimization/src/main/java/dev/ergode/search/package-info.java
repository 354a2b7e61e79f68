/** Deterministic Langevin Optimization: from the trials so far to the next point. */
@NullMarked
package dev.ergode.search;

import org.jspecify.annotations.NullMarked;
