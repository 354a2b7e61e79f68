/** Reads data and initial values, and fits them to a program's declarations. */
@NullMarked
package dev.ergode.stan.data;

import org.jspecify.annotations.NullMarked;
