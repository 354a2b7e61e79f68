/** The typed form of a program, with its loops and arrays. Running it on a trace is what specialises it to its data. */
@NullMarked
package dev.ergode.stan.ir;

import org.jspecify.annotations.NullMarked;
