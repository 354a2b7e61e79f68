/** The special functions and variates that Apache Commons lacks, most of them on the log scale. */
@NullMarked
package dev.ergode.stan.special;

import org.jspecify.annotations.NullMarked;
