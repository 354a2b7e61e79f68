/** Matrix operations as blocks, with hand-derived adjoints. Matrices are stored by rows. */
@NullMarked
package dev.ergode.stan.linear;

import org.jspecify.annotations.NullMarked;
