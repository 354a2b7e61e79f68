/** An external program as the objective. */
@NullMarked
package dev.ergode.program;

import org.jspecify.annotations.NullMarked;
