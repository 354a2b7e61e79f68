/** Starting points, and the tuning of the step size and the metric. */
@NullMarked
package dev.ergode.adaptation;

import org.jspecify.annotations.NullMarked;
