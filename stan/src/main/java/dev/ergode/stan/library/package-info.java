/** Stan's functions. Nearly all are written in Stan, in this package's resources; here are the few that cannot be. */
@NullMarked
package dev.ergode.stan.library;

import org.jspecify.annotations.NullMarked;
