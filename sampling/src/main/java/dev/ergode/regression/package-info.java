/** Bayesian regression on a table, and predictions from it. */
@NullMarked
package dev.ergode.regression;

import org.jspecify.annotations.NullMarked;
