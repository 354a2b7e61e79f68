/** Vector kernels, dense linear algebra, random streams, L-BFGS and threads. */
@NullMarked
package dev.ergode.numerics;

import org.jspecify.annotations.NullMarked;
