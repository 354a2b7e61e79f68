/** The function to sample from, and the error that bad input raises. */
@NullMarked
package dev.ergode.model;

import org.jspecify.annotations.NullMarked;
