/** Checks names and types, and lowers the syntax tree to the typed form. */
@NullMarked
package dev.ergode.stan.check;

import org.jspecify.annotations.NullMarked;
