/** Rewrites that make a formula cheaper. They change its values by rounding alone. */
@NullMarked
package dev.ergode.stan.passes;

import org.jspecify.annotations.NullMarked;
