/** Markov kernels, and the metric and integrator that they share. */
@NullMarked
package dev.ergode.dynamics;

import org.jspecify.annotations.NullMarked;
