/** Draws in memory and as Stan CSV files. */
@NullMarked
package dev.ergode.draws;

import org.jspecify.annotations.NullMarked;
