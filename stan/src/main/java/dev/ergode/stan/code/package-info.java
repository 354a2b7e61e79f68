/** Rolls a formula back up into loops, and compiles them and their reverse pass to bytecode. */
@NullMarked
package dev.ergode.stan.code;

import org.jspecify.annotations.NullMarked;
