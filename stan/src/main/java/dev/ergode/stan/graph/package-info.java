/** Arithmetic as a graph of scalars: what is left of a program once its data is known. */
@NullMarked
package dev.ergode.stan.graph;

import org.jspecify.annotations.NullMarked;
