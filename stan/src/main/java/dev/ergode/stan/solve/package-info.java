/** Solvers of equations and integrals, as blocks that call a compiled function of the user's. */
@NullMarked
package dev.ergode.stan.solve;

import org.jspecify.annotations.NullMarked;
