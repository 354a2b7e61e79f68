/** Feeds made-up input to every parser. Each must give a result or an {@code InputException}. */
@NullMarked
package dev.ergode.fuzz;

import org.jspecify.annotations.NullMarked;
