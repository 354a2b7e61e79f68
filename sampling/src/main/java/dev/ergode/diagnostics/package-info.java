/** Estimates, convergence diagnostics and the verdict on a run. */
@NullMarked
package dev.ergode.diagnostics;

import org.jspecify.annotations.NullMarked;
