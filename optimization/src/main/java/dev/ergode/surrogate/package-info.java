/** Cheap models of an expensive function: a Gaussian process and a neural network. */
@NullMarked
package dev.ergode.surrogate;

import org.jspecify.annotations.NullMarked;
